import { Offsets } from '../text/offsets.ts';
import { compareSpans } from '../text/span.ts';
import type { DocumentRecord, MentionRecord } from './document.ts';
import { entityIri, nilIri } from './identifiers.ts';
import type { Losses } from './losses.ts';
import type { WriteContext } from './writer.ts';

/** A mention with its words, and its offsets in UTF-16 units as well as code points. */
export interface Placed extends MentionRecord {
  from: number;
  to: number;
  words: string;
}

/** A document's mentions in reading order. */
export function placed({ text, mentions = [] }: DocumentRecord): Placed[] {
  const offsets = new Offsets(text);
  return mentions.toSorted(compareSpans).map((mention) => {
    const [from, to] = [offsets.toUnits(mention.start), offsets.toUnits(mention.end)];
    // V8 is several times slower at an object whose spread comes first and gains fields after it.
    return { from, to, words: text.slice(from, to), ...mention };
  });
}

/** For formats whose spans cannot start or end in white space. */
export function trimmed(mentions: readonly Placed[], losses: Losses): Placed[] {
  const kept = mentions.flatMap((mention) => {
    const words = mention.words.trim();
    if (words === mention.words) return mention;
    losses.add(words ? 'trimmed' : 'blank');
    const before = mention.words.length - mention.words.trimStart().length;
    const after = mention.words.length - before - words.length;
    const { start, end, from, to } = mention;
    const ends = { start: start + before, end: end - after, from: from + before, to: to - after };
    return words ? { ...mention, ...ends, words } : [];
  });
  return kept.sort(compareSpans);
}

/** For formats with one layer. Of mentions that overlap, the first and longest stays. */
export function flattened(mentions: readonly Placed[], losses: Losses): Placed[] {
  const kept: Placed[] = [];
  for (const mention of mentions) {
    if (mention.from >= (kept.at(-1)?.to ?? 0)) kept.push(mention);
  }
  losses.add('overlapping', mentions.length - kept.length);
  return kept;
}

/** For formats in which an IRI is all there is of a link. NIL has one too; an undecided mention has none. */
export function soleIri(mention: Placed, { identifiers, losses }: WriteContext): string | undefined {
  if (mention.namespace && mention.title !== mention.entityId) losses.add('ownNames');
  return mention.title === null ? nilIri(mention.words) : entityIri(mention, identifiers);
}

export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ');
}
