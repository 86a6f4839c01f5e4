import { fieldsOrNone } from './document.ts';
import { type DraftMention, linkIn } from './draft.ts';
import { fieldsOf, listIn, stringOf, takeText } from './json-fields.ts';
import { jsonReader } from './json-records.ts';
import type { Source } from './source.ts';

/** The linking recipe's two other choices. Neither says that the entity is in no knowledge base. */
const NO_PICK = new Map<unknown, Partial<DraftMention>>([
  ['NIL_ambiguous', { unsure: true }],
  ['NIL_otherLink', { note: 'The link was not among the options.' }],
]);

function readSpan(entry: unknown, pick: unknown, source: Source, line: number): DraftMention {
  const { start, end, text, label, kb_id, token_start: _, token_end: __, ...others } = fieldsOf(entry);
  const chosen = pick ?? kb_id;
  const link =
    NO_PICK.get(chosen) ?? linkIn(chosen === undefined ? chosen : String(chosen ?? ''), source, line);
  const extra = fieldsOrNone({ ...others, ...link.extra });
  return { start, end, quote: stringOf(text), type: stringOf(label), ...link, extra };
}

export const read = jsonReader(({ line, value }, source, settings) => {
  const { rest, ...document } = takeText(value, settings);
  const { spans, tokens: _, ...extra } = rest;
  const list = listIn(spans, 'spans');
  const picks = listIn(rest.accept, 'accept') ?? [];
  const isAccepted = (rest.answer ?? 'accept') === 'accept';
  // A choice is about the task's one span. With more of either, nothing says which belongs to which.
  const isClear = picks.length === 1 && list?.length === 1;
  if (picks.length > 0 && !isClear)
    source.warn(line, 'The choice cannot be tied to one span. Kept, but undecided.');
  const mentions = list?.map((span) =>
    isAccepted
      ? readSpan(span, isClear ? picks[0] : undefined, source, line)
      : { ...readSpan(span, '', source, line), note: `The annotator answered "${rest.answer}".` },
  );
  return { ...document, mentions, extra: fieldsOrNone(extra) };
});
