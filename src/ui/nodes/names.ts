/** Cloud names differ at the end of their first part, so the domain goes first and then the front. */
export function shortNodeName(name: string, room: number): string {
  if (name.length <= room) return name;
  const host = /^\d+\./.test(name) ? name : name.split('.')[0];
  if (host.length <= room) return host;
  const tail = host.slice(1 - Math.max(2, room));
  // Half a number would read as another number.
  const whole = host.at(-tail.length - 1) === '-' ? tail : tail.replace(/^[^-]{0,3}-(?=.{3})/, '');
  return `…${whole}`;
}

/** "worker-1", or "3 nodes". */
export function nodesInWords(names: readonly string[]): string {
  return names.length === 1 ? names[0] : `${names.length} nodes`;
}
