/** "1 Node", "2 StorageClasses", "3 NetworkPolicies". */
export function counted([kind, count]: [string, number]): string {
  const many = /Endpoints$/.test(kind) ? kind : `${kind.replace(/s$/, 'se').replace(/([^aeiou])y$/, '$1ie')}s`;
  return `${count.toLocaleString('en')} ${count === 1 ? kind : many}`;
}
