import { replicasOf } from '../../model/workloads';
import { NONE } from '../printers/row';
import { formatTime, headLines, indented, metadataLines, optional, section, type Describer } from './layout';
import { podsStatusLine, selectorLine, templateLines } from './podTemplate';

export const describeStatefulSet: Describer<'StatefulSet'> = (stored, cluster) => {
  const { metadata, spec } = stored.object;
  const claims = (spec.volumeClaimTemplates ?? []).flatMap((claim) => [
    `Name:\t${claim.metadata.name}`,
    `StorageClass:\t${claim.spec.storageClassName ?? ''}`,
    ...metadataLines(claim.metadata),
    `Capacity:\t${claim.spec.resources?.requests?.storage ?? '<default>'}`,
    `Access Modes:\t[${claim.spec.accessModes?.join(' ') ?? ''}]`,
  ]);
  return [
    ...headLines(metadata),
    `CreationTimestamp:\t${formatTime(stored.createdAt)}`,
    selectorLine(spec.selector),
    ...metadataLines(metadata),
    `Replicas:\t${replicasOf(stored.object)} desired | ${cluster.pods.ownedBy(stored.key).length} total`,
    `Update Strategy:\t${spec.updateStrategy?.type}`,
    ...indented(optional('Partition', spec.updateStrategy?.rollingUpdate?.partition)),
    ...indented(optional('MaxUnavailable', spec.updateStrategy?.rollingUpdate?.maxUnavailable)),
    podsStatusLine(cluster, stored),
    ...templateLines(spec.template),
    ...(claims.length > 0 ? section('Volume Claims', claims) : [`Volume Claims:\t${NONE}`]),
  ];
};
