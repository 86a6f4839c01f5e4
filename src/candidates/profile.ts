import type { Entity } from '../linker/types.ts';
import type { EntityRecord } from '../pack/records.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import { fold } from '../text/fold.ts';
import { bareTitle } from '../text/titles.ts';
import { Slab } from '../vectors/slab.ts';
import { addScaled, normalise } from '../vectors/vectors.ts';

/** A word's stem as a row of the vocabulary, or the word itself where the vocabulary lacks it. */
export type Term = number | string;

/** An entity made ready for comparing with texts. It is built once, and tens of thousands are cached. */
export interface Profile extends Pick<EntityRecord, 'flags' | 'views' | 'links' | 'pageRank' | 'terms'> {
  /** Unique across packs, like those of `related`. */
  id: number;
  entity: Entity;
  /** The folded title, and its two parts. */
  key: string;
  bareKey: string;
  qualifier: string;
  /** Every word of the bare title. */
  spelling: readonly Term[];
  /** The content words of the bare title, the qualifier and the label. */
  bareTerms: readonly Term[];
  qualifierTerms: readonly Term[];
  labelTerms: readonly Term[];
  /** Its signature: the entities, their topic-specific PageRanks, and the `linkStrength` of those. */
  related: readonly number[];
  ranks: readonly number[];
  strengths: readonly number[];
  /** Its vector was learnt, and not made from its words. */
  hasVector: boolean;
  vector: Float32Array;
  sense: Float32Array;
}

/** In a vector made without codes: the topic counts 1, and the words of the title this much. */
const WEIGHTS = { description: 0.8, name: 0.35 };

const vectors = new Slab();
const scratch = new Slab();

/** Topic-specific PageRank spans orders of magnitude; this brings it to about [0, 1]. */
export function linkStrength(pageRank: number): number {
  return Math.log1p(1000 * pageRank) / 5;
}

export function termOf(words: Vocabulary, key: string, row = words.row(key)): Term {
  return row === 0 ? key : words.stem(row);
}

/** A folded phrase, as a vocabulary reads it. */
class Phrase {
  readonly rows: number[] = [];
  readonly terms: Term[] = [];
  readonly content: Term[] = [];

  constructor(words?: Vocabulary, key = '') {
    if (!words) return;
    for (const word of key.split(' ')) {
      const row = words.row(word);
      const term = termOf(words, word, row);
      this.rows.push(row);
      this.terms.push(term);
      if (typeof term === 'string' || words.isContent(term)) this.content.push(term);
    }
    // A copy takes no more room than it needs.
    this.terms = this.terms.slice();
    this.content = this.content.length === this.terms.length ? this.terms : this.content.slice();
  }
}

const NO_PHRASE = new Phrase();

function phraseOf(words: Vocabulary, key: string): Phrase {
  return key ? new Phrase(words, key) : NO_PHRASE;
}

/** @param firstId The id of its pack's first entity. */
export function profileOf(
  id: number,
  entity: Entity,
  record: EntityRecord,
  words: Vocabulary,
  firstId = 0,
): Profile {
  const bare = bareTitle(record.title);
  const bareKey = fold(bare);
  const qualifier = bare === record.title ? '' : fold(record.title.slice(bare.length));
  const name = phraseOf(words, bareKey);
  const qualifying = phraseOf(words, qualifier);
  const label = phraseOf(words, record.label && fold(record.label));
  const vector = vectors.take(words.dim);
  if (record.vector) words.quantiser.decode(record.vector, vector);
  else {
    const part = (rows: number[]): Float32Array => words.meaning(rows, scratch.take(words.dim));
    vector.set(words.topicVector(record.topic ?? 0));
    addScaled(vector, part(qualifying.rows.concat(label.rows)), WEIGHTS.description);
    addScaled(vector, part(name.rows), WEIGHTS.name);
    normalise(vector);
  }
  const ranks = record.related.map((link) => link.weight);
  return {
    id,
    entity,
    flags: record.flags,
    views: record.views,
    links: record.links,
    pageRank: record.pageRank,
    terms: record.terms.slice(),
    key: bareKey && qualifier ? `${bareKey} ${qualifier}` : bareKey || qualifier,
    bareKey,
    qualifier,
    spelling: name.terms,
    bareTerms: name.content,
    qualifierTerms: qualifying.content,
    labelTerms: label.content,
    related: record.related.map((link) => firstId + link.entity),
    ranks,
    strengths: ranks.map(linkStrength),
    hasVector: record.vector !== undefined,
    vector,
    sense: record.sense ? words.quantiser.decode(record.sense, vectors.take(words.dim)) : vector,
  };
}

/** The record of an entity that a person named, and that no pack has. */
export function bareRecord(title: string): EntityRecord {
  const counts = { flags: 0, views: 0, links: 0, titleLinks: 0, pageRank: 0 };
  return { title, id: '', label: '', qid: '', ...counts, related: [], terms: [] };
}
