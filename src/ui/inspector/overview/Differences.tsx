import type { ReactNode } from 'react';

/** Those that docs/fidelity.md lists under Runbooks. */
const DIFFERENCES = [
  'Controllers race each other, the scheduler and your commands. A step shows one way that this can end, and a command that changes several objects changes them all at once.',
  'Refused, failed and Pending pods are tried again as soon as that can work. A real cluster can wait for minutes.',
  'The counts of DaemonSets, budgets and quotas are always current. Real ones can lag.',
  'A volume whose claimRef is cleared, and a StatefulSet’s Pending pod whose claim is deleted, get it back at once. Real ones wait for a later sync.',
  'Fields that bear on no placement are dropped. A mistake in one is not refused, and a command that sets one may start a rollout that a real cluster would skip.',
  'A dumped StatefulSet or DaemonSet can be rolled back only if the dump has its ControllerRevisions.',
  'A Service without ports is accepted, and kubectl set takes a DeploymentConfig, as oc set does.',
  'A RuntimeClass that a dump’s pods name is taken to exist, though it may have been deleted.',
];

export function Differences(): ReactNode {
  return (
    <details className="soft small">
      <summary>Where a real cluster differs</summary>
      <ul className="bullets">
        {DIFFERENCES.map((difference) => (
          <li key={difference}>{difference}</li>
        ))}
      </ul>
    </details>
  );
}
