import * as z from 'zod';
import { immutableFields } from '../fieldErrors';
import { metadata } from '../metadata';
import { toleration } from '../podSpec';
import { fields, labels, listOf, quantities, text } from '../schema';
import { defineKind } from './definition';

const schema = fields({
  apiVersion: text,
  metadata,
  kind: z.literal('RuntimeClass'),
  handler: text,
  overhead: fields({ podFixed: quantities.optional() }).optional(),
  scheduling: fields({ nodeSelector: labels.optional(), tolerations: listOf(toleration) }).optional(),
});

export type RuntimeClass = z.infer<typeof schema>;

export const runtimeClass = defineKind({
  schema,
  apiVersion: 'node.k8s.io/v1',
  groups: ['node.k8s.io'],
  namespaced: false,
  unreadByScheduler: true,
  // A class that was rebuilt from its pods, or written in short, has no handler to compare.
  updateErrors: (old: RuntimeClass, updated: RuntimeClass) =>
    old.handler ? immutableFields(old, updated, 'handler') : [],
});
