import { allocatableOf, type Node } from '../../../model/kinds/node';
import { labelOf, type Labels } from '../../../model/labels';
import type { ObjectLister } from '../../../model/objects';
import { parseQuantity } from '../../../model/quantity';
import type { VolumeSources } from '../../../model/storage';
import { MIGRATED_PLUGINS_ANNOTATION } from '../../../model/wellKnown';
import type { Cache } from '../../cache/cache';
import type { Filter, FilterPlugin, Plugin, PluginContext } from '../../plugin';
import { CAUSES } from '../../reasons';
import type { Template } from '../../template';
import { claimsOf } from './claims';

/** A cloud's built-in volume plugin, and the CSI driver that took over from it. */
interface InTree {
  title: string;
  provisioner: string;
  driver: string;
  resource: string;
  idOf(source: VolumeSources): string | undefined;
  defaultLimit(labels: Labels | undefined): number;
}

const CSI_LIMIT_PREFIX = 'attachable-volumes-csi-';
const NITRO_INSTANCE = /^[cmr]5.*|t3|z1d/;

const EBS: InTree = {
  title: 'EBS',
  provisioner: 'kubernetes.io/aws-ebs',
  driver: 'ebs.csi.aws.com',
  resource: 'attachable-volumes-aws-ebs',
  idOf: (source) => source.awsElasticBlockStore?.volumeID,
  defaultLimit(labels) {
    const type =
      labelOf(labels, 'beta.kubernetes.io/instance-type') ?? labelOf(labels, 'node.kubernetes.io/instance-type');
    return NITRO_INSTANCE.test(type ?? '') ? 25 : 39;
  },
};
const GCE: InTree = {
  title: 'GCE disk',
  provisioner: 'kubernetes.io/gce-pd',
  driver: 'pd.csi.storage.gke.io',
  resource: 'attachable-volumes-gce-pd',
  idOf: (source) => source.gcePersistentDisk?.pdName,
  defaultLimit: () => 16,
};
const AZURE: InTree = {
  title: 'Azure disk',
  provisioner: 'kubernetes.io/azure-disk',
  driver: 'disk.csi.azure.com',
  resource: 'attachable-volumes-azure-disk',
  idOf: (source) => source.azureDisk?.diskName,
  defaultLimit: () => 16,
};
const IN_TREE = [EBS, GCE, AZURE];

interface Attachment {
  driver: string;
  id: string;
  /** `inline` is a built-in disk that the pod names without a claim. */
  via: 'csi' | 'claim' | 'inline';
}

function inTreeAttachments(source: VolumeSources, via: Attachment['via']): Attachment[] {
  return IN_TREE.flatMap(({ driver, idOf }) => {
    const id = idOf(source);
    return id === undefined ? [] : { driver, id, via };
  });
}

function attachmentsOf(pod: Template, objects: ObjectLister): Attachment[] {
  const claimed = claimsOf(pod, objects).flatMap(({ name, volume, storageClass }): Attachment | Attachment[] => {
    const csi = volume?.spec.csi;
    if (csi) return { driver: csi.driver, id: csi.volumeHandle ?? '', via: 'csi' };
    if (volume) return inTreeAttachments(volume.spec, 'claim');
    if (!storageClass) return [];
    const builtIn = IN_TREE.find(({ provisioner }) => provisioner === storageClass.provisioner);
    return {
      driver: builtIn?.driver ?? storageClass.provisioner,
      id: `${pod.namespace}/${name}`,
      via: builtIn ? 'claim' : 'csi',
    };
  });
  return [...claimed, ...(pod.spec.volumes ?? []).flatMap((volume) => inTreeAttachments(volume, 'inline'))];
}

function isMigrated({ cache, behaviours }: PluginContext, node: Node, driver: string): boolean {
  const csiNode = cache.objects.get('CSINode', '', node.metadata.name);
  if (!csiNode || behaviours.diskMigration === 'none') return false;
  const listed = csiNode.metadata.annotations?.[MIGRATED_PLUGINS_ANNOTATION]?.split(',') ?? [];
  return (
    behaviours.diskMigration === 'withCsiNode' ||
    IN_TREE.some((one) => one.driver === driver && listed.includes(one.provisioner))
  );
}

/** No more than these can be attached. */
const volumesOn = (cache: Cache, slot: number): number =>
  cache.podsOn(slot).reduce((sum, { template }) => sum + (template.spec.volumes?.length ?? 0), 0);

/** Whether any node might have a limit for a CSI driver. */
const hasCsiLimits = (cache: Cache): boolean =>
  cache.objects.list('CSINode').length > 0 ||
  cache.columns.rangeOf(
    cache.columns.get('reports CSI limits', (node) =>
      Object.keys(allocatableOf(node)).some((name) => name.startsWith(CSI_LIMIT_PREFIX)),
    ),
  ).most > 0;

type Excess = { driver: string; limit: number };

function limitFilter(
  { pod, cache, wording }: PluginContext,
  counts: (attachment: Attachment, node: Node) => boolean,
  limitOf: (node: Node, driver: string) => number | undefined,
): Filter | null {
  const wanted = attachmentsOf(pod, cache.objects);
  if (wanted.length === 0) return null;

  const drivers = [...new Set(wanted.map(({ driver }) => driver))];

  const exceeded = (slot: number): Excess | undefined => {
    const node = cache.nodes.at(slot);
    if (!wanted.some((one) => counts(one, node))) return undefined;
    for (const driver of drivers) {
      const limit = limitOf(node, driver);
      if (limit === undefined || wanted.length + volumesOn(cache, slot) <= limit) continue;
      const ids = (all: Attachment[]): string[] =>
        all.filter((one) => one.driver === driver && counts(one, node)).map(({ id }) => id);
      const attached = new Set(
        cache.podsOn(slot).flatMap(({ template }) => ids(attachmentsOf(template, cache.objects))),
      );
      const total = new Set([...attached, ...ids(wanted)]).size;
      if (total > attached.size && total > limit) return { driver, limit };
    }
    return undefined;
  };
  return {
    passes: (slot) => !exceeded(slot),
    explain(slot) {
      const { driver, limit } = exceeded(slot) as Excess;
      return {
        reasons: [wording.volumeCount],
        unresolvable: false,
        plain: `It can attach at most ${limit} volumes of ${driver}.`,
        cause: CAUSES.volumeCount,
      };
    },
  };
}

function reportedLimit(node: Node, resource: string): number | undefined {
  const reported = labelOf(allocatableOf(node), resource);
  return reported === undefined ? undefined : parseQuantity(resource, reported);
}

const csiFilter: FilterPlugin = {
  title: 'Volume attach limit',
  obstacle: 'volumeUse',
  wakesOn: ['podGone'],
  wakesAllOn: ['CSINode'],
  prepare: (context) =>
    context.pod.spec.volumes && hasCsiLimits(context.cache)
      ? limitFilter(
          context,
          ({ via, driver }, node) =>
            via === 'csi' ||
            (isMigrated(context, node, driver) && (via === 'claim' || context.behaviours.migrationCoversInlineDisks)),
          (node, driver) =>
            context.cache.objects
              .get('CSINode', '', node.metadata.name)
              ?.spec?.drivers?.find(({ name }) => name === driver)?.allocatable?.count ??
            reportedLimit(node, CSI_LIMIT_PREFIX + driver),
        )
      : null,
};

function inTreeFilter({ title, driver, resource, defaultLimit }: InTree): FilterPlugin {
  return {
    title: `${title} attach limit`,
    obstacle: 'volumeUse',
    wakesOn: ['podGone'],
    prepare: (context) =>
      limitFilter(
        context,
        (one, node) => one.via !== 'csi' && one.driver === driver && !isMigrated(context, node, driver),
        (node) =>
          context.behaviours.nodesReportVolumeLimits
            ? (reportedLimit(node, resource) ?? defaultLimit(node.metadata.labels))
            : defaultLimit({}),
      ),
  };
}

export const nodeVolumeLimits: Plugin = { name: 'NodeVolumeLimits', filter: csiFilter };
export const ebsLimits: Plugin = { name: 'EBSLimits', filter: inTreeFilter(EBS) };
export const gcePdLimits: Plugin = { name: 'GCEPDLimits', filter: inTreeFilter(GCE) };
export const azureDiskLimits: Plugin = { name: 'AzureDiskLimits', filter: inTreeFilter(AZURE) };
