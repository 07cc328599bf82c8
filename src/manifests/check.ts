import { isKind, KINDS, type Kind, type Manifest } from '../model/objects';
import { reportDoubts } from './doubts';
import { Entry, quote } from './entry';
import { kindOf } from './kinds';
import { reporterFor, validate } from './validate';
import { Warnings } from './warnings';

/** Checks and prunes one object. Checking the result again changes nothing. */
export function checkManifest(value: unknown): Manifest {
  const entry: Entry = new Entry(value);
  const kind = kindOf(entry);
  if (!isKind(kind)) entry.fail(`${kind} is not simulated`);
  return checkEntry(entry, kind, new Warnings());
}

export function checkEntry(entry: Entry, kind: Kind, warnings: Warnings): Manifest {
  const name = entry.child('metadata').get('name');
  const subject = typeof name === 'string' ? `${kind} ${quote(name)}` : kind;
  // kube-scheduler refuses a configuration with an unknown key, whereas a dump may simply be newer than we are.
  const strict = kind === 'KubeSchedulerConfiguration' || kind === 'Policy';
  const reporter = reporterFor(entry, subject, strict ? undefined : warnings);
  const manifest = validate(KINDS[kind].schema, entry.value, reporter);
  reportDoubts(manifest, reporter);
  return manifest;
}
