export type Labels = Record<string, string>;

const NAME = /^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$/;
const SUBDOMAIN = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
const NAME_RULE = `at most 63 letters, digits, "-", "_" or ".", starting and ending with a letter or digit`;

/** `constructor` is a valid label key, so a plain lookup is not enough. */
export function labelOf(labels: Labels | undefined, key: string): string | undefined {
  return labels && Object.hasOwn(labels, key) ? labels[key] : undefined;
}

export function formatLabels(labels: Labels | undefined): string {
  return Object.entries(labels ?? {})
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(',');
}

/** Each of these says what is wrong, or gives null. */
export function labelKeyError(key: string): string | null {
  const parts = key.split('/');
  const name = parts.at(-1) ?? '';
  if (parts.length > 2 || (parts.length === 2 && objectNameError(parts[0]))) {
    return `"${key}" is not a valid key: what stands before the one "/" must be a lowercase domain name`;
  }
  return name.length <= 63 && NAME.test(name) ? null : `"${key}" is not a valid key: use ${NAME_RULE}`;
}

export function labelValueError(value: string): string | null {
  return value === '' || (value.length <= 63 && NAME.test(value))
    ? null
    : `"${value}" is not a valid value: use ${NAME_RULE}`;
}

export function objectNameError(name: string): string | null {
  return name.length <= 253 && SUBDOMAIN.test(name)
    ? null
    : `"${name}" is not a valid name: use lowercase letters, digits, "-" and ".", starting and ending with a letter or digit`;
}

export const withoutKeys = (labels: Labels, keys: readonly string[]): Labels =>
  Object.fromEntries(Object.entries(labels).filter(([key]) => !keys.includes(key)));

export function keysThatDiffer(a: Labels, b: Labels): string[] {
  const keys = Object.keys(a).filter((key) => a[key] !== labelOf(b, key));
  for (const key of Object.keys(b)) if (!Object.hasOwn(a, key)) keys.push(key);
  return keys;
}
