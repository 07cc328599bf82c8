import { hashText, podSuffix } from '../model/hash';
import { hasTrait, isKind, KINDS, ofKind } from '../model/kinds';
import type { KindDefinition } from '../model/kinds/definition';
import { MAX_PODS } from '../model/limits';
import { controllerOf } from '../model/metadata';
import { isSchedulerFile, keyOf, type Manifest } from '../model/objects';
import { AutoscalerSources } from './autoscaling';
import { checkEntry, type OnPart } from './check';
import { policiesIn } from './deschedulerConfigMap';
import { isMapping, type Entry } from './entry';
import { HELM_TEST, isHelmTest, skipWarning } from './omissions/skippedKinds';
import { kindOf } from './kindOf';
import { isScalable, isWorkload, replicasOf } from '../model/workloads';
import { rebased } from './lastApplied';
import { markerOf, templateSiteOf, withMarker } from './marker';
import { omissionOf, PARTIAL_LIST } from './omissions';
import { origins } from './origins';
import { addUp, conflictInWords, isPastedObject } from './pastes/addUp';
import { unwrap } from './unwrap';
import type { Warnings } from './warnings';

function identityOf(manifest: Manifest): string {
  if (!isSchedulerFile(manifest)) return keyOf(manifest);
  const { identity }: KindDefinition = KINDS[manifest.kind];
  return identity ? `${manifest.kind}/${identity(manifest)}` : manifest.kind;
}

function wantedPods(manifest: Manifest | undefined): number {
  return manifest && 'spec' in manifest && manifest.spec && isScalable(manifest) && !controllerOf(manifest)
    ? replicasOf(manifest)
    : 0;
}

const isDumped = (manifest: Manifest): boolean => !isSchedulerFile(manifest) && !!manifest.metadata.creationTimestamp;

/** Where a workload's marker has gained a first part, that of its present revision does too. */
function withOwnersMarkers(objects: Manifest[]): Manifest[] {
  const keyFor = (object: Manifest, marker = ''): string => `${Object.values(templateSiteOf(object)).join()} ${marker}`;
  const markers = new Map(
    objects.filter((one) => rebased.has(one)).map((one) => [keyFor(one, markerOf(one)?.split('.')[1]), markerOf(one)]),
  );
  if (markers.size === 0) return objects;
  return objects.map((object) => {
    const marker =
      (isWorkload(object) || object.kind === 'ControllerRevision') &&
      isDumped(object) &&
      markers.get(keyFor(object, markerOf(object)));
    return marker ? withMarker(object, marker) : object;
  });
}

/** Gathers the objects of several documents: each once, and within the limits. */
export class Collection {
  private readonly byIdentity = new Map<string, Manifest>();
  /** Manifests of objects that a dump has too. */
  private readonly overDump = new Map<string, Manifest>();
  /** Several may tell of one pod or node. */
  private readonly pasted = new Map<Manifest, Entry>();
  private readonly kept = new Map<string, number>();
  private readonly autoscaling: AutoscalerSources;
  private wantedPods = 0;

  constructor(
    private readonly warnings: Warnings,
    /** Objects left out, by kind. */
    readonly skipped = new Map<string, number>(),
    private readonly onPart?: (entry: Entry, ...lack: Parameters<OnPart>) => void,
  ) {
    this.autoscaling = new AutoscalerSources(warnings);
  }

  /** To be asked for once all is added. */
  get objects(): Manifest[] {
    const { objects, unused } = this.autoscaling.resolve([...this.byIdentity.values()]);
    for (const object of objects) this.byIdentity.set(identityOf(object), object);
    for (const { kind, entry } of unused) this.skip(kind, entry);
    return this.withPasted(withOwnersMarkers([...this.byIdentity.values(), ...this.overDump.values()]));
  }

  add(document: Entry): void {
    unwrap(document, {
      warnings: this.warnings,
      object: (entry) => {
        const kind = isHelmTest(entry) ? HELM_TEST : kindOf(entry);
        const onPart = this.onPart?.bind(null, entry);
        if (isKind(kind))
          this.keep(this.autoscaling.see(checkEntry(this.named(entry), kind, this.warnings, onPart), entry), entry);
        else if (kind === 'ConfigMap' && policiesIn(entry).length > 0)
          policiesIn(entry).forEach((policy) => this.add(policy));
        else if (!this.autoscaling.takes(kind, entry)) this.skip(kind, entry);
      },
      partialList: () => this.byIdentity.set(keyOf(PARTIAL_LIST), PARTIAL_LIST),
    });
  }

  /** Adds an object that is already checked. */
  keep(manifest: Manifest, entry: Entry): void {
    if (isPastedObject(manifest)) return void this.pasted.set(manifest, entry);
    const { kind } = manifest;
    const identity = identityOf(manifest);
    const earlier = this.byIdentity.get(identity);
    if (earlier && isDumped(earlier) !== isDumped(manifest)) {
      const [dumped, written] = isDumped(earlier) ? [earlier, manifest] : [manifest, earlier];
      this.byIdentity.set(identity, dumped);
      this.overDump.set(identity, written);
      this.wantedPods += Math.max(0, wantedPods(manifest) - wantedPods(earlier));
      return this.checkSize(entry);
    }
    this.byIdentity.set(identity, manifest);
    const isJudgedLater = hasTrait(manifest, 'selectsDevices') && !manifest.metadata.creationTimestamp;
    if (isSchedulerFile(manifest) || isJudgedLater) origins.set(manifest, entry.problem(''));
    if (earlier) {
      const message = `${identity.replace(/\/+/, ' ')} is given twice; this later one is used`;
      this.warnings.add(`${kind} twice`, () => entry.problem(message));
    } else {
      const count = (this.kept.get(kind) ?? 0) + 1;
      this.kept.set(kind, count);
      const { most = Infinity } = KINDS[kind];
      if (count > most) entry.fail(`at most ${most} ${kind.toLowerCase()}s are simulated`);
    }
    this.wantedPods += wantedPods(manifest) - wantedPods(earlier);
    this.checkSize(entry);
  }

  private withPasted(objects: Manifest[]): Manifest[] {
    const last = [...this.pasted.values()].at(-1);
    if (!last) return objects;
    const all = addUp([...objects, ...this.pasted.keys()], (object, what) => {
      const message = conflictInWords(object, what);
      this.warnings.add(`pastes on ${what}`, () => (this.pasted.get(object) ?? last).problem(message));
    });
    for (const kind of ['Node', 'Pod'] as const) {
      const { most = Infinity } = KINDS[kind];
      if (ofKind(all, kind).length > most) last.fail(`at most ${most} ${kind.toLowerCase()}s are simulated`);
    }
    return all;
  }

  private checkSize(entry: Entry): void {
    if (this.wantedPods > MAX_PODS) {
      entry.fail(`the replicas add up to ${this.wantedPods}; at most ${MAX_PODS} pods are simulated`, [
        'spec',
        'replicas',
      ]);
    }
  }

  private skip(kind: string, entry: Entry): void {
    const count = this.skipped.get(kind) ?? 0;
    this.skipped.set(kind, count + 1);
    const omission = omissionOf(kind, entry);
    if (omission) this.byIdentity.set(keyOf(omission), omission);
    const message = count === 0 && skipWarning(kind, omission?.spec.effect);
    if (message) this.warnings.add(message, () => entry.problem(message, ['kind']));
  }

  /** Does what the API server does with `generateName`, but the same each time. */
  private named(entry: Entry): Entry {
    const metadata = entry.get('metadata');
    if (!isMapping(metadata) || metadata.name || typeof metadata.generateName !== 'string') return entry;
    const name = metadata.generateName + podSuffix(hashText(metadata.generateName), this.byIdentity.size);
    return entry.with({ ...(entry.value as object), metadata: { ...metadata, name } });
  }
}
