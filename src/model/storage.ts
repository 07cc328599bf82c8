import * as z from 'zod';
import { nodeSelector } from './affinity';
import { BETA_STORAGE_CLASS_ANNOTATION, metadata } from './metadata';
import { ANY_OTHER, count, fields, flag, listOf, quantities, text, texts } from './schema';
import { labelSelector } from './selectors';

/** The disks that two pods can fight over, or that count against a node's limit. */
export const volumeSources = {
  awsElasticBlockStore: fields({ volumeID: z.string() }, ANY_OTHER).optional(),
  gcePersistentDisk: fields({ pdName: z.string(), readOnly: flag }, ANY_OTHER).optional(),
  azureDisk: fields({ diskName: z.string() }, ANY_OTHER).optional(),
  iscsi: fields({ iqn: z.string(), readOnly: flag }, ANY_OTHER).optional(),
  rbd: fields({ monitors: texts, pool: text, image: z.string(), readOnly: flag }, ANY_OTHER).optional(),
};

const accessModes = listOf(z.enum(['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod']));
const phase = fields({ phase: text }, ANY_OTHER).optional();

export const claimSpec = fields(
  {
    accessModes,
    resources: fields({ requests: quantities.optional() }, 'limits claims').optional(),
    selector: labelSelector.optional(),
    storageClassName: text,
    volumeMode: text,
    volumeName: text,
  },
  'dataSource dataSourceRef volumeAttributesClassName',
);

export const persistentVolumeClaim = fields({
  apiVersion: text,
  kind: z.literal('PersistentVolumeClaim'),
  metadata,
  spec: claimSpec,
  status: phase,
});

export const persistentVolume = fields({
  apiVersion: text,
  kind: z.literal('PersistentVolume'),
  metadata,
  spec: fields(
    {
      accessModes,
      capacity: quantities.optional(),
      claimRef: fields({ namespace: text, name: text }, ANY_OTHER).optional(),
      nodeAffinity: fields({ required: nodeSelector.optional() }).optional(),
      storageClassName: text,
      volumeMode: text,
      csi: fields({ driver: z.string(), volumeHandle: text }, ANY_OTHER).optional(),
      ...volumeSources,
    },
    ANY_OTHER,
  ),
  status: phase,
});

export const storageClass = fields(
  {
    apiVersion: text,
    kind: z.literal('StorageClass'),
    metadata,
    provisioner: z.string(),
    volumeBindingMode: z.enum(['Immediate', 'WaitForFirstConsumer']).optional(),
    allowedTopologies: listOf(
      fields({ matchLabelExpressions: listOf(fields({ key: z.string(), values: z.array(z.string()) })) }),
    ),
  },
  'parameters reclaimPolicy mountOptions allowVolumeExpansion',
);

export const csiNode = fields({
  apiVersion: text,
  kind: z.literal('CSINode'),
  metadata,
  spec: fields({
    drivers: listOf(
      fields(
        { name: z.string(), topologyKeys: texts, allocatable: fields({ count: count.optional() }).optional() },
        'nodeID',
      ),
    ),
  }).optional(),
});

export type PersistentVolumeClaim = z.infer<typeof persistentVolumeClaim>;
export type PersistentVolume = z.infer<typeof persistentVolume>;
export type StorageClass = z.infer<typeof storageClass>;
export type VolumeSources = z.infer<z.ZodObject<typeof volumeSources>>;

export const NO_PROVISIONER = 'kubernetes.io/no-provisioner';

export function storageClassOf(object: PersistentVolumeClaim | PersistentVolume): string | undefined {
  return object.metadata.annotations?.[BETA_STORAGE_CLASS_ANNOTATION] ?? object.spec.storageClassName;
}
