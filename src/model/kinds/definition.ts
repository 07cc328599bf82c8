import type * as z from 'zod';
import type { ApiFeatures, FieldErrors } from '../fieldErrors';
import type { Labels } from '../labels';

/** What code may ask of a kind, in place of asking for its name. */
export interface Traits {
  /** It has `spec.template`, and a controller that makes pods from it. */
  workload?: true;
  /** It has `spec.replicas`. */
  scalable?: true;
  /** A changed template replaces its pods, and `kubectl rollout` works on it. */
  rollsOut?: true;
  /** It keeps each revision in a workload of its own, as a Deployment does, and those own the pods. */
  ownsRevisions?: true;
  /** It only keeps a number of pods that are all alike, and may be such a revision. */
  replicates?: true;
  /** Each of its pods has a fixed name and claims of its own. */
  hasOrdinals?: true;
  /** It has a pod on each node that suits it. */
  onEveryNode?: true;
  /** Its pods end, and are not replaced once they have. */
  runsToCompletion?: true;
  /** The scheduler spreads its pods without being asked to. */
  spreadByDefault?: true;
  /** No plugin reads it, so a change to it makes the scheduler prepare nothing anew. */
  unreadByScheduler?: true;
  /** Its selector is a plain map of labels. */
  selectsByLabels?: true;
  /** It may hold selectors in CEL, whose library must be loaded before it is used. */
  selectsDevices?: true;
  /** A patch or a manifest replaces its selector, and is not merged into it. */
  replacesSelector?: true;
  /** A scheduler's configuration file, which has no name and is not served by the API. */
  schedulerFile?: true;
  /** It is read for what it tells of its owner, and is not kept in the cluster, where it would go stale. */
  notServed?: true;
  /** It is another project's, and not every one of them is simulated. */
  custom?: true;
  /** It is schedlab's own, and no real cluster knows it. */
  internal?: true;
  /** It marks what an input had and we skipped, and so does not count as read. */
  placeholder?: true;
}

export interface KindDefinition<Schema extends z.ZodType = z.ZodType> extends Traits {
  schema: Schema;
  /** The one that is printed. */
  apiVersion: string;
  /** Every API group that has served it, the present one first. They keep out others' kinds of the same name. */
  groups: readonly string[];
  namespaced: boolean;
  /** Gives an object of an older API version, not yet checked, the shape of the present one. */
  convert?(object: Record<string, unknown>): unknown;
  /** Whether an object, not yet checked, is one of those that are left out. */
  isSkipped?(object: unknown): boolean;
  /** What kubectl takes beside the name and its plural. */
  shortNames?: readonly string[];
  /** Whether `kubectl get all` lists it. */
  inAll?: boolean;
  /** What `--field-selector` takes beside the name and the namespace. */
  selectableFields?: readonly string[];
  /** What the API server fills into `spec`, as far as we read it. */
  defaults?: object;
  /** The defaults that lie outside `spec` or depend on other fields, in the shape of the whole object. */
  fillDefaults?(object: z.output<Schema>): object;
  /** For a kind that the API server labels. */
  labelsOf?(object: z.output<Schema>): Labels | undefined;
  /** Holds back its deletion while it is in use. */
  finalizer?: string;
  /** The API server's reasons for refusing what the schema lets pass. It is given the object with its defaults. */
  errors?(object: z.output<Schema>): FieldErrors;
  /** What it demands too, and a file need not meet here since no decision turns on it: an image, a name without dots. */
  missing?(object: z.output<Schema>): FieldErrors;
  /** With `ownsRevisions`: the field of `spec.strategy` that holds maxSurge and maxUnavailable. */
  rollingField?: string;
  /** The fields of `spec` that cannot change after creation. */
  immutable?: readonly string[];
  /** The API server's reasons for refusing any other change. Both objects have their defaults. */
  updateErrors?(old: z.output<Schema>, updated: z.output<Schema>, features: ApiFeatures): FieldErrors;
  /** What tells two of a kind without names apart. */
  identity?(object: z.output<Schema>): string;
  /** How many of it an input may hold. */
  most?: number;
}

/** Keeps each trait in the type, so that a test for it narrows an object. */
export function defineKind<Schema extends z.ZodType, const Own extends object>(
  definition: KindDefinition<Schema> & Own,
): KindDefinition<Schema> & Own {
  return definition;
}
