import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import type { Document, Project } from './model.ts';

// Loose objects throughout: a field that this version does not know is kept, not dropped.

const text = z.string();
const optionalText = z.optional(text);
const fields = z.optional(z.record(text, z.unknown()));
const offset = z.int().check(z.gte(0));

const entity = z.looseObject({
  namespace: text,
  id: text,
  title: text,
  label: optionalText,
  qid: optionalText,
});

const provenance = {
  by: text,
  how: z.enum(['single', 'bulk', 'propagated', 'imported']),
  at: optionalText,
};

const decision = z.discriminatedUnion('verdict', [
  z.looseObject({ verdict: z.literal('link'), entity, ...provenance }),
  z.looseObject({ verdict: z.literal('unsure'), entity: z.optional(entity), ...provenance }),
  z.looseObject({ verdict: z.literal('nil'), ...provenance }),
  z.looseObject({ verdict: z.literal('rejected'), ...provenance }),
]);

const mention = z.looseObject({
  id: text,
  start: offset,
  end: offset,
  decision: z.optional(decision),
  proposal: z.optional(z.looseObject({ title: z.nullish(text), qid: optionalText })),
  note: optionalText,
  type: optionalText,
  extra: fields,
});

const document: z.ZodMiniType<Document> = z
  .looseObject({
    id: text,
    name: text,
    numericId: z.optional(z.boolean()),
    order: z.number(),
    text: text.check(z.maxLength(LIMITS.documentCharacters.most)),
    mentions: z.array(mention).check(z.maxLength(LIMITS.documentMentions.most)),
    finished: z.boolean(),
    marked: z.boolean(),
    extra: fields,
    attachments: fields,
  })
  .check(
    z.refine(({ text, mentions }) => mentions.every(({ start, end }) => start <= end && end <= text.length), {
      path: ['mentions'],
    }),
  );

const project: z.ZodMiniType<Project> = z.looseObject({
  id: text,
  name: text,
  createdAt: text,
  deleted: z.optional(z.boolean()),
});

/** A line after the header. Documents and entities belong to the project on the last `project` line. */
export const entrySchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('project'), project }),
  z.object({ kind: z.literal('document'), document }),
  z.object({ kind: z.literal('entity'), entity }),
  z.object({ kind: z.literal('pack-file'), namespace: text, name: text, base64: z.base64() }),
  z.object({ kind: z.literal('end') }),
]);

export type Entry = z.infer<typeof entrySchema>;
