export type Fields = Record<string, unknown>;

export interface Metadata {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  deletionTimestamp?: string;
  finalizers?: string[];
  ownerReferences?: Fields[];
}

export interface Manifest extends Fields {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  spec?: Fields;
  status?: Fields;
}

export function manifest(apiVersion: string, kind: string, metadata: string | Metadata, rest: Fields = {}): Manifest {
  return { apiVersion, kind, metadata: typeof metadata === 'string' ? { name: metadata } : metadata, ...rest };
}

export function keyOf({ metadata }: Manifest): string {
  return `${metadata.namespace ?? 'default'}/${metadata.name}`;
}

/** The KubeSchedulerConfiguration versions that a 1.x release serves, newest last. */
export function configVersions(minor: number): string[] {
  if (minor < 19) return ['v1alpha1', 'v1alpha2'];
  if (minor < 22) return ['v1beta1'];
  if (minor < 23) return ['v1beta1', 'v1beta2'];
  if (minor < 25) return ['v1beta2', 'v1beta3'];
  return minor < 28 ? ['v1beta2', 'v1beta3', 'v1'] : ['v1'];
}

export function configuration(version: string, fields: Fields): Fields {
  return { apiVersion: `kubescheduler.config.k8s.io/${version}`, kind: 'KubeSchedulerConfiguration', ...fields };
}

export function policy(fields: Fields): Fields {
  return { apiVersion: 'v1', kind: 'Policy', ...fields };
}

/** A plugin list from names, where `Name=3` gives a weight. */
export function named(...entries: string[]): Fields[] {
  return entries.map((entry) => {
    const [name, weight] = entry.split('=');
    return weight ? { name, weight: Number(weight) } : { name };
  });
}
