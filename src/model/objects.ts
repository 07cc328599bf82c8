import { hasTrait, isKind, KINDS, type Kind, type KindWith, type ObjectOf, type ObjectWith } from './kinds';
import type { Labels } from './labels';
import { namespaceOf } from './metadata';

/** A checked and pruned object. */
export type Manifest = ObjectOf<Kind>;
export type SchedulerFile = ObjectWith<'schedulerFile'>;
export type ApiObject = Exclude<Manifest, SchedulerFile>;
export type ApiKind = ApiObject['kind'];

export const API_KINDS = Object.keys(KINDS).filter(
  (kind) => !hasTrait({ kind }, 'schedulerFile') && !hasTrait({ kind }, 'notServed'),
) as ApiKind[];

export const isSchedulerFile = (manifest: Manifest): manifest is SchedulerFile => hasTrait(manifest, 'schedulerFile');

const groupOf = (kind: ApiKind): string => KINDS[kind].groups[0] && `.${KINDS[kind].groups[0]}`;

export const pluralOf = (kind: ApiKind): string => `${kind.toLowerCase()}${kind.endsWith('s') ? 'es' : 's'}`;
/** As in `deployment.apps/web`. */
export const qualified = (kind: ApiKind): string => kind.toLowerCase() + groupOf(kind);
/** As in `deployments.apps "web" not found`. */
export const qualifiedPlural = (kind: ApiKind): string => pluralOf(kind) + groupOf(kind);

/** `Kind/namespace/name`, with an empty namespace for cluster-wide kinds. */
export function objectKey(kind: string, namespace: string, name: string): string {
  return `${kind}/${isKind(kind) && !KINDS[kind].namespaced ? '' : namespace}/${name}`;
}

export function keyOf(object: ApiObject): string {
  return objectKey(object.kind, namespaceOf(object), object.metadata.name);
}

export function splitKey(key: string): { kind: string; namespace: string; name: string } {
  const [kind, namespace, name] = key.split('/');
  return { kind, namespace, name };
}

export type SelectingKind = 'Service' | 'PodDisruptionBudget' | KindWith<'spreadByDefault'>;

/** Read access to the objects that are neither nodes nor pods. */
export interface ObjectLister {
  get<K extends ApiKind>(kind: K, namespace: string, name: string): ObjectOf<K> | undefined;
  /** By name; every namespace when none is given. */
  list<K extends ApiKind>(kind: K, namespace?: string): readonly ObjectOf<K>[];
  /** By name: those of the namespace whose selector takes in a pod with these labels. */
  selecting<K extends SelectingKind>(kind: K, namespace: string, labels: Labels): ObjectOf<K>[];
  /** Whether the selector of any of them names this label. */
  selectsBy(kind: SelectingKind, namespace: string, key: string): boolean;
  /** Oldest first: the volumes whose claimRef has this name, in any namespace. */
  volumesNaming(claim: string): ObjectOf<'PersistentVolume'>[];
  /** In no order: the volumes without a claimRef. With a host name only those tied to it, and with null those tied to none. */
  unclaimedVolumes(host?: string | null): ObjectOf<'PersistentVolume'>[];
}
