import { isSame } from './equality';
import { canonical } from './hash';
import { valueAt } from './mappings';

// The API server's complaints, in its own words. A check gives a list in which what is not text means no complaint.

export type FieldErrors = (string | false | undefined)[];

/** What the API servers of later releases allow, or act on. */
export interface ApiFeatures {
  /** Where a suspended Job's pods may go, until it first starts. */
  mutableJobDirectives: boolean;
  /** That and its containers' resources, whenever it is suspended. */
  mutableSuspendedJobs: boolean;
  /** An indexed Job's completions, together with its parallelism. */
  elasticIndexedJobs: boolean;
  /** A pod's requests and limits, by its `resize` subresource. */
  resizesPods: boolean;
  /** Also those of the pod as a whole. */
  resizesPodLevelResources: boolean;
  /** A StatefulSet's `maxUnavailable`, by which it then also counts the pods that are down anyway. */
  statefulSetMaxUnavailable: boolean;
  /** A namespace's `pod-security.kubernetes.io/enforce` label. */
  enforcesPodSecurity: boolean;
}

export const forbidden = (path: string, reason: string): string => `${path}: Forbidden: ${reason}`;
export const required = (path: string, reason = ''): string => `${path}: Required value${reason && `: ${reason}`}`;
export const invalid = (path: string, value: unknown, reason: string): string =>
  `${path}: Invalid value: ${canonical(value ?? null)}: ${reason}`;

export const unsupportedValue = (path: string, value: unknown, supported: string[]): string =>
  `${path}: Unsupported value: ${canonical(value)}: supported values: ${supported.map(canonical).join(', ')}`;

/** A complaint for each value that an earlier one equals. */
export function duplicates(values: (string | undefined)[], pathOf: (at: number) => string): FieldErrors {
  return values.map((one, at) => !!one && values.indexOf(one) < at && `${pathOf(at)}: Duplicate value: "${one}"`);
}

/** Where no dots are allowed, as in the name of a namespace or a container. */
export function dnsLabelError(path: string, name: string): string | false {
  const rule = "must be at most 63 lower case alphanumeric characters or '-', and start and end with an alphanumeric";
  return !/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name) && invalid(path, name, rule);
}

/** `path` is dotted, from the object's root. */
export const differs = (old: object, updated: object, path: string): boolean =>
  !isSame(valueAt(old, path), valueAt(updated, path), path.replace(/.*\./, ''));

export function immutableFields(old: object, updated: object, ...paths: string[]): FieldErrors {
  return paths.map(
    (path) => differs(old, updated, path) && invalid(path, valueAt(updated, path), 'field is immutable'),
  );
}

export function atMostAll(path: string, value: number | string | undefined): string | false {
  return typeof value === 'string' && parseInt(value) > 100 && invalid(path, value, 'must not be greater than 100%');
}
