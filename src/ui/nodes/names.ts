/** Cloud names differ at the end of their first part, so the domain goes first and then the front. */
export function shortNodeName(name: string, room: number): string {
  if (name.length <= room) return name;
  const host = /^\d+\./.test(name) ? name : name.split('.')[0];
  return host.length <= room ? host : `…${host.slice(1 - Math.max(2, room))}`;
}

/** "worker-1", or "3 nodes". */
export function nodesInWords(names: readonly string[]): string {
  return names.length === 1 ? names[0] : `${names.length} nodes`;
}
