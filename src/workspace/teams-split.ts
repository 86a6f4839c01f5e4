import type { DocumentRecord } from '../formats/document.ts';
import { InputError } from '../input-error.ts';
import { seededRandom, shuffle } from '../random.ts';
import { quoted } from '../text/wording.ts';
import type { Document } from './model.ts';
import { toRecord } from './records.ts';

const SEED = 1;

export interface SplitOptions {
  names: readonly string[];
  /** The share of the documents that go to more than one person, and to how many each of those goes. */
  overlap: number;
  readers: number;
}

export interface Assignment {
  name: string;
  documents: Document[];
}

/** Deals the documents out evenly. The shared ones are drawn at random, so that agreement speaks for all. */
export function split(
  documents: readonly Document[],
  { names, overlap, readers }: SplitOptions,
): Assignment[] {
  const repeated = names.find((name, i) => names.findIndex((other) => sameName(name, other)) < i);
  if (repeated) throw new InputError(`${quoted(repeated)} is there twice. Give each person another name.`);
  const random = seededRandom(SEED);
  const hands = names.map((name): Assignment => ({ name, documents: [] }));
  const shared = Math.ceil(overlap * documents.length - Number.EPSILON * documents.length);
  for (const [i, document] of shuffle([...documents], random).entries()) {
    // Ties are broken at random, so that everyone comes to share documents with everyone.
    const leastBusy = shuffle([...hands], random).sort((a, b) => a.documents.length - b.documents.length);
    for (const hand of leastBusy.slice(0, i < shared ? readers : 1)) hand.documents.push(document);
  }
  for (const hand of hands) hand.documents.sort((a, b) => a.order - b.order);
  return hands;
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** What a person is handed. It holds no link, so that their work is their own. */
export function recordsOf({ name, documents }: Assignment, withSpans: boolean): DocumentRecord[] {
  return documents.map((document) => {
    const { id, text, mentions, extra } = toRecord(document);
    const spans = withSpans ? mentions?.map(({ start, end }) => ({ start, end })) : undefined;
    return { id, text, mentions: spans, extra: { ...extra, assignment: name } };
  });
}
