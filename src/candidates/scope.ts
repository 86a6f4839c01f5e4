import type { LinkRequest, MentionRequest } from '../linker/types.ts';
import { append } from '../maps.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import { bisect } from '../text/bisect.ts';
import { compareSpans } from '../text/span.ts';
import { type Word, words } from '../text/tokens.ts';
import { type Term, termOf } from './profile.ts';

/** A document with more mentions or characters than this is cut into scopes, so that its cost is linear. */
const MOST_MENTIONS = 256;
const MOST_CHARACTERS = 40_000;
/** Characters read on each side of a scope's mentions. Full names are looked for in them too. */
const MARGIN = 5000;
/** A word that is repeated throughout must not drown the rest. */
const COUNTED_USES = 3;
/** No name is longer, so no more of a span is read as one. */
export const LONGEST_NAME = 300;

export interface Marked extends MentionRequest {
  /** Its place among its request's mentions. */
  index: number;
}

/** Mentions that are linked together, in reading order: a whole document, or a section of a long one. */
export interface Section {
  request: number;
  text: string;
  mentions: Marked[];
}

export function* sectionsOf(requests: readonly Required<LinkRequest>[]): Generator<Section> {
  for (const [request, { text, mentions }] of requests.entries()) {
    const ordered = mentions.map((mention, index) => ({ ...mention, index })).sort(compareSpans);
    const size = Math.ceil(ordered.length / Math.ceil(ordered.length / MOST_MENTIONS));
    for (let from = 0, to = 1; from < ordered.length; from = to++) {
      while (
        to < ordered.length &&
        to - from < size &&
        ordered[to].start - ordered[from].start < MOST_CHARACTERS
      )
        to++;
      yield { request, text, mentions: ordered.slice(from, to) };
    }
  }
}

/** A section's text, read as words. */
export class Scope {
  readonly words: Word[];
  /** For each word, its row in the vocabulary and its term. */
  readonly rows: number[] = [];
  readonly terms: Term[] = [];
  /** The words at which each term stands. */
  readonly places = new Map<Term, number[]>();
  /** The unit vector of its content words. */
  readonly meaning: Float32Array;
  /** The length of its TF-IDF vector. */
  readonly norm: number;
  /** The writer used no capitals, so lower case says nothing. */
  readonly uncased: boolean;
  /** The share of its words that are numbers, which is high in tables and results. */
  readonly numbers: number;

  constructor(
    readonly section: Section,
    readonly vocabulary: Vocabulary,
  ) {
    const { text, mentions } = section;
    const from = Math.max(0, mentions[0].start - MARGIN);
    const passage = text.slice(from, mentions[mentions.length - 1].start + MARGIN);
    this.words = words(passage, from);
    const content: number[] = [];
    let numbers = 0;
    this.words.forEach(({ key }, at) => {
      const row = vocabulary.row(key);
      const term = termOf(vocabulary, key, row);
      this.rows.push(row);
      this.terms.push(term);
      if (isNumber(key)) numbers++;
      if (append(this.places, term, at) <= COUNTED_USES && vocabulary.isContent(row)) content.push(row);
    });
    this.meaning = vocabulary.meaning(content);
    let squares = 0;
    this.places.forEach((_, term) => {
      if (typeof term === 'number' && vocabulary.isContent(term)) squares += this.tfIdf(term) ** 2;
    });
    this.norm = Math.sqrt(squares);
    this.uncased = !/\p{Lu}/u.test(passage);
    this.numbers = numbers / (this.words.length || 1);
  }

  tfIdf(stem: number): number {
    const count = this.places.get(stem)?.length;
    return count ? (1 + Math.log(count)) * this.vocabulary.idf(stem) : 0;
  }

  /** The words that a span touches, end exclusive. */
  wordsOf({ start, end }: MentionRequest): [first: number, last: number] {
    const { words } = this;
    const limit = Math.min(end, start + LONGEST_NAME);
    return [
      bisect(words.length, (at) => words[at].end <= start),
      bisect(words.length, (at) => words[at].start < limit),
    ];
  }

  /** Where these terms stand one after another. */
  occurrences(terms: readonly Term[]): number[] {
    return this.places.get(terms[0])?.filter((at) => this.standsAt(terms, at)) ?? [];
  }

  standsAt(terms: readonly Term[], at: number): boolean {
    if (at < 0 || at + terms.length > this.terms.length) return false;
    for (let i = 0; i < terms.length; i++) if (this.terms[at + i] !== terms[i]) return false;
    return true;
  }

  /** What stands between a word and the one before it. */
  gapBefore(at: number): string {
    return this.section.text.slice(this.words[at - 1]?.end ?? 0, this.words[at]?.start);
  }
}

export function isNumber(key: string | undefined): boolean {
  return key !== undefined && key >= '0' && key < ':';
}
