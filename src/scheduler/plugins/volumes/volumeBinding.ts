import { formatSelector } from '../../../model/selectors';
import { storageClassOf, type PersistentVolume } from '../../../model/storage';
import { HOSTNAME_LABEL } from '../../../model/wellKnown';
import { listInWords } from '../../../model/words';
import type { Filter, FilterPlugin } from '../../plugin';
import { fill, type Wording } from '../../releases/release';
import { claimsOf, waitsForPod, type Claim } from './claims';
import { bindingPlanner, reaches } from './matching';

function whyUnbound({ object, storageClass }: Claim): string {
  const className = object && storageClassOf(object);
  if (storageClass) return `its StorageClass ${className} has not given it one`;
  return className ? `there is no StorageClass ${className}` : 'it names no StorageClass and there is no default one';
}

function claimFault(claims: Claim[], wording: Wording, mayWait: boolean): Filter['podRejection'] {
  for (const { name, object } of claims) {
    const said = `persistentvolumeclaim "${name}"`;
    if (!object) return { reason: `${said} not found`, plain: `Its claim ${name} does not exist here.` };
    if (object.metadata.deletionTimestamp)
      return { reason: `${said} is being deleted`, plain: `Its claim ${name} is being deleted.` };
  }
  const unbound = claims.find((claim) => !claim.object?.spec.volumeName && !(mayWait && waitsForPod(claim)));
  return (
    unbound && {
      late: true,
      reason: fill(wording.unboundClaims, unbound.name),
      plain: `Its claim ${unbound.name} has no volume: ${whyUnbound(unbound)}.`,
    }
  );
}

/** The host names to which a volume is pinned; null when it is not. */
function hostsOf(volume: PersistentVolume): string[] | null {
  const hosts = (volume.spec.nodeAffinity?.required?.nodeSelectorTerms ?? []).flatMap(({ matchExpressions = [] }) => {
    const [first, ...rest] = matchExpressions.filter(
      ({ key, operator }) => key === HOSTNAME_LABEL && operator === 'In',
    );
    return first?.values?.filter((host) => rest.every(({ values }) => values?.includes(host))) ?? [];
  });
  return hosts.length ? hosts : null;
}

function reachInWords({ metadata, spec }: PersistentVolume): string {
  const terms = spec.nodeAffinity?.required?.nodeSelectorTerms ?? [];
  return `The volume ${metadata.name} can only be reached from ${terms.map((term) => formatSelector(term.matchExpressions ?? [])).join(' or ')}.`;
}

export const volumeBinding: FilterPlugin = {
  title: 'Volumes within reach',
  prepare({ pod, cache: { objects, nodes }, behaviours, wording }) {
    const claims = claimsOf(pod, objects);
    if (claims.length === 0) return null;
    const volumes = behaviours.bindsVolumes ? claims.flatMap(({ volume }) => volume ?? []) : [];
    const lost = claims.filter(({ object, volume }) => object?.spec.volumeName && !volume);
    const waiting = claims.filter(waitsForPod);
    const plan = bindingPlanner(waiting, objects);
    const [hosts, ...moreHosts] = behaviours.localVolumesNarrow
      ? volumes.map(hostsOf).filter((names) => names !== null)
      : [];

    const faultsOn = (slot: number): { reason: string; plain: string; cause: string }[] => {
      const node = nodes.at(slot);
      const distant = volumes.find((volume) => !reaches(volume, node));
      return [
        distant && { reason: wording.volumeAffinity, plain: reachInWords(distant), cause: 'out of its volume’s reach' },
        !plan(node) && {
          reason: "node(s) didn't find available persistent volumes to bind",
          plain: `No volume for ${listInWords(waiting.map(({ name }) => name))} exists or can be made there.`,
          cause: 'no volume to bind',
        },
        lost.length > 0 && {
          reason: 'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)',
          plain: `The claim ${lost[0].name} is bound to the volume ${lost[0].object?.spec.volumeName}, which does not exist here.`,
          cause: 'its volume does not exist here',
        },
      ].filter((fault) => !!fault);
    };
    return {
      podRejection: claimFault(claims, wording, behaviours.bindsVolumes),
      nodeNames: hosts?.filter((host) => moreHosts.every((others) => others.includes(host))),
      passes: (slot) => faultsOn(slot).length === 0,
      explain(slot) {
        const faults = faultsOn(slot);
        return {
          reasons: faults.map(({ reason }) => reason),
          unresolvable: true,
          plain: faults.map(({ plain }) => plain).join(' '),
          cause: faults[0].cause,
        };
      },
    };
  },
};
