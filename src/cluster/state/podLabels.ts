import { Groups } from '../../model/maps';
import type { Requirement } from '../../model/selectors';
import { inNamespace, labelTags, selectorTags, tagged } from '../../scheduler/cache/podSets';
import type { Template } from '../../scheduler/template';
import type { PodRecord } from './podRecord';

/** The templates that pods have, by their labels, and the pods of each. */
export class PodLabels {
  readonly ids = new Groups<Template, number>();
  private readonly templates = new Groups<string, Template>();

  /** All that meet the requirements, and perhaps more. */
  candidates(namespace: string, requirements: readonly Requirement[]): Set<Template> {
    return tagged(this.templates, inNamespace(namespace, selectorTags(requirements)));
  }

  replace(before: PodRecord | undefined, after: PodRecord | undefined): void {
    if (before) this.index(before, 'delete');
    if (after) this.index(after, 'add');
  }

  private index(pod: PodRecord, change: 'add' | 'delete'): void {
    const template = pod.template.unpinned ?? pod.template;
    const { size } = this.ids;
    this.ids[change](template, pod.id);
    if (this.ids.size === size) return;
    for (const tag of inNamespace(template.namespace, labelTags(template.labels)))
      this.templates[change](tag, template);
  }
}
