import { SUFFIX_LENGTH } from '../../model/hash';
import { getOrCreate } from '../../model/maps';
import type { Rows } from './podIndex';
import type { PodRecord } from './podRecord';

/** The pods of a namespace whose names differ only in their last letters, as those of one controller do. */
interface Family {
  namespace: string;
  stem: string;
  size: number;
  /** May hold ids that have gone since, or passed to other pods. */
  ids: Map<string, number>;
  unlisted: number[];
}

const stemOf = (name: string): string => name.slice(0, -SUFFIX_LENGTH);

/** Finds pods by name. Most are never looked for, so a family's names are listed only when one of them is. */
export class PodNames {
  private readonly families = new Map<string, Family>();
  private latest: Family | undefined;

  constructor(private readonly rows: Rows) {}

  find(namespace: string, name: string): PodRecord | undefined {
    const family = this.families.get(`${namespace}/${stemOf(name)}`);
    const pod = family && this.rows[this.listed(family).get(name) ?? -1];
    return pod?.name === name && pod.template.namespace === namespace ? pod : undefined;
  }

  /** Whether any name is this stem and a suffix. */
  hasStem(namespace: string, stem: string): boolean {
    return this.families.has(`${namespace}/${stem}`);
  }

  add(pod: PodRecord): void {
    const family = this.familyOf(pod);
    if (family.unlisted.push(pod.id) > 2 * ++family.size) this.listed(family);
  }

  delete(pod: PodRecord): void {
    const family = this.familyOf(pod);
    if (--family.size > 0) return;
    this.families.delete(`${family.namespace}/${family.stem}`);
    this.latest = undefined;
  }

  private familyOf({ name, template: { namespace } }: PodRecord): Family {
    const { latest } = this;
    const stem = stemOf(name);
    if (latest?.stem === stem && latest.namespace === namespace) return latest;
    const found = (): Family => ({ namespace, stem, size: 0, ids: new Map(), unlisted: [] });
    return (this.latest = getOrCreate(this.families, `${namespace}/${stem}`, found));
  }

  private listed({ namespace, ids, unlisted }: Family): Map<string, number> {
    for (const id of unlisted.splice(0)) {
      const pod = this.rows[id];
      if (pod?.template.namespace === namespace) ids.set(pod.name, id);
    }
    return ids;
  }
}
