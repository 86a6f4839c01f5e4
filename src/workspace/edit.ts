import { compareSpans, spanKey } from '../text/span.ts';
import type { Document, DocumentFields, Mention } from './model.ts';
import { applySplices, invertSplices, isCut, mapSpan, type Splice } from './splice.ts';

/** A change to one document, applied in the order of its fields. */
export interface Edit {
  splices?: readonly Splice[];
  /** Ids of mentions. */
  remove?: readonly string[];
  /** New mentions, or new states of old ones, with offsets into the spliced text. */
  put?: readonly Mention[];
  fields?: Partial<DocumentFields>;
}

/** A found mention in which nobody has put any work. */
export function isUntouched(mention: Mention): boolean {
  return mention.found === true && !mention.decision && !mention.note;
}

/** Gives the edited document, and the edit that turns it back. */
export function applyEdit(document: Document, edit: Edit): [Document, Edit] {
  const { splices = [], remove = [], put = [], fields } = edit;
  const replaced = new Set([...remove, ...put.map(({ id }) => id)]);
  const taken = new Set(put.map(spanKey));
  const starts = new Set(put.map(({ start }) => start));
  const kept: Mention[] = [];
  const restore: Mention[] = [];
  for (const mention of document.mentions) {
    const moved = replaced.has(mention.id) ? undefined : mapSpan(mention, splices);
    // Finding mentions is no step of the history, so a redo may land on a span that was found again.
    const stays = moved && !(starts.has(moved.start) && isUntouched(moved) && taken.has(spanKey(moved)));
    if (stays) kept.push(moved);
    if (!stays || isCut(mention, splices)) restore.push(mention);
  }
  const restored = new Set(restore.map(({ id }) => id));
  const edited = {
    ...document,
    ...fields,
    text: splices.length > 0 ? applySplices(document.text, splices) : document.text,
    mentions: kept.concat(put).sort(compareMentions),
  };
  const inverse = {
    splices: invertSplices(document.text, splices),
    remove: put.map(({ id }) => id).filter((id) => !restored.has(id)),
    put: restore,
    fields: fields && fieldsOf(document, Object.keys(fields) as (keyof DocumentFields)[]),
  };
  return [edited, inverse];
}

/** Reading order. Ids settle ties, so that the order never depends on the path taken to it. */
export function compareMentions(a: Mention, b: Mention): number {
  return compareSpans(a, b) || (a.id < b.id ? -1 : 1);
}

function fieldsOf(document: Document, keys: (keyof DocumentFields)[]): Partial<DocumentFields> {
  return Object.fromEntries(keys.map((key) => [key, document[key]]));
}
