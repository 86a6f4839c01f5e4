import { sameSpan } from '../text/span.ts';
import { compareMentions, isUntouched } from './edit.ts';
import type { Document, Mention } from './model.ts';

const CONFLICT = Symbol('conflict');
const FIELDS = ['name', 'finished', 'marked', 'extra', 'attachments'] as const;

/** Joins what two tabs made of one document, or gives undefined if either's work would be lost. */
export function mergeDocuments(base: Document, ours: Document, theirs: Document): Document | undefined {
  if (ours.text !== base.text || theirs.text !== base.text) {
    if (sameWork(base, ours)) return theirs;
    return sameWork(base, theirs) ? ours : undefined;
  }
  const fields = FIELDS.map((field) => [field, pick(base[field], ours[field], theirs[field])]);
  const mentions = mergeMentions(base, ours, theirs);
  if (!mentions || fields.some(([, value]) => value === CONFLICT)) return undefined;
  return { ...theirs, ...Object.fromEntries(fields), mentions };
}

/** Whether two documents differ in found mentions at most. */
export function sameWork(a: Document, b: Document): boolean {
  const work = ({ text, name, finished, attachments, mentions }: Document): unknown => [
    [text, name, finished, attachments],
    mentions.filter((mention) => !isUntouched(mention)),
  ];
  return equal(work(a), work(b));
}

function mergeMentions(...versions: [Document, Document, Document]): Mention[] | undefined {
  const [base, ours, theirs] = versions.map(({ mentions }) => new Map(mentions.map((m) => [m.id, m])));
  const merged: Mention[] = [];
  for (const id of new Set([...ours.keys(), ...theirs.keys()])) {
    const mention = pick(base.get(id), ours.get(id), theirs.get(id));
    if (mention === CONFLICT) return undefined;
    if (mention) merged.push(mention);
  }
  return withoutRepeats(merged.sort(compareMentions));
}

/** Both tabs may have found the same mention. */
function withoutRepeats(sorted: Mention[]): Mention[] {
  const result: Mention[] = [];
  for (const mention of sorted) {
    const last = result.at(-1);
    const repeats = last !== undefined && sameSpan(last, mention);
    if (repeats && isUntouched(mention)) continue;
    if (repeats && isUntouched(last)) result.pop();
    result.push(mention);
  }
  return result;
}

function pick<T>(base: T, ours: T, theirs: T): T | typeof CONFLICT {
  if (equal(base, ours)) return theirs;
  return equal(base, theirs) || equal(ours, theirs) ? ours : CONFLICT;
}

function equal(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
