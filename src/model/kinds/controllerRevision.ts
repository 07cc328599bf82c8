import * as z from 'zod';
import { fieldOf, isMapping, valueAt } from '../mappings';
import { metadata } from '../metadata';
import { podTemplate } from '../podSpec';
import { fields, text } from '../schema';
import { defineKind } from './definition';

const schema = fields({
  apiVersion: text,
  metadata,
  kind: z.literal('ControllerRevision'),
  revision: z.int().min(0),
  data: fields({ spec: fields({ template: podTemplate }) }),
});

export type ControllerRevision = z.infer<typeof schema>;

/** Its data is a patch, whose directive must not count among what was dropped from the template. */
function convert(object: Record<string, unknown>): unknown {
  const given = valueAt(object, 'data.spec.template');
  if (!isMapping(given)) return object;
  const { $patch, ...template } = given;
  return { ...object, data: { spec: { template } } };
}

/** Operators keep all sorts of data in this kind. */
function isSkipped(object: unknown): boolean {
  const owners = valueAt(object, 'metadata.ownerReferences');
  const isBuiltIn = (owner: unknown): boolean =>
    /^(apps|extensions)\/\w+ (StatefulSet|DaemonSet)$/.test(
      `${fieldOf(owner, 'apiVersion')} ${fieldOf(owner, 'kind')}`,
    );
  return !Array.isArray(owners) || !owners.some(isBuiltIn) || !valueAt(object, 'data.spec.template.spec');
}

export const controllerRevision = defineKind({
  schema,
  apiVersion: 'apps/v1',
  groups: ['apps'],
  namespaced: true,
  notServed: true,
  convert,
  isSkipped,
});
