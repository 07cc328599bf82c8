import type { ObjectOf } from '../../model/kinds';
import { budgetRequirements } from '../../model/kinds/podDisruptionBudget';
import type { Labels } from '../../model/labels';
import { addCount, Groups } from '../../model/maps';
import type { SelectingKind } from '../../model/objects';
import { meetsAll, requirementsOf, type Requirement } from '../../model/selectors';
import { compareText } from '../../model/words';
import { selectorOf } from '../../model/workloads';
import { labelTags, selectorTags, tagged } from '../../scheduler/cache/podSets';

export type Selecting = ObjectOf<SelectingKind>;

/** Null where it selects no pod. */
function podRequirements(object: Selecting): Requirement[] | null {
  if (object.kind === 'PodDisruptionBudget') return budgetRequirements(object);
  if (object.kind === 'Service')
    return object.spec?.selector ? requirementsOf({ matchLabels: object.spec.selector }) : null;
  return requirementsOf(selectorOf(object));
}

/** Objects by a label that their selector asks for. */
export class SelectorIndex {
  /** How many requirements name each label. */
  readonly keys = new Map<string, number>();
  private readonly byTag = new Groups<string, Selecting>();
  private readonly requirements = new Map<Selecting, Requirement[]>();

  /** By name. */
  selecting(labels: Labels): Selecting[] {
    if (this.byTag.size === 0) return [];
    return [...tagged(this.byTag, labelTags(labels))]
      .filter((object) => meetsAll(this.requirements.get(object) ?? [], labels))
      .sort((a, b) => compareText(a.metadata.name, b.metadata.name));
  }

  index(object: Selecting, change: 'add' | 'delete'): void {
    const requirements = podRequirements(object);
    if (!requirements) return;
    if (change === 'add') this.requirements.set(object, requirements);
    else this.requirements.delete(object);
    for (const { key } of requirements) addCount(this.keys, key, change === 'add' ? 1 : -1);
    for (const tag of selectorTags(requirements)) this.byTag[change](tag, object);
  }
}
