import type { Entity } from '../linker/types.ts';
import type { EntityRecord } from '../pack/records.ts';
import { addScaled, normalise } from '../pack/vectors.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import { fold } from '../text/fold.ts';
import { bareTitle } from '../text/titles.ts';

/** A word's stem as a row of the vocabulary, or the word itself where the vocabulary lacks it. */
export type Term = number | string;

/** An entity made ready for comparing with texts. It is built once, and cached. */
export interface Profile {
  /** Unique across packs, like the entities of `record.related`. */
  id: number;
  entity: Entity;
  record: EntityRecord;
  /** The folded title, the same without its qualifier, and that as words. */
  key: string;
  bareKey: string;
  bareWords: string[];
  /** The content words of the bare title, the qualifier and the label. */
  bareTerms: Term[];
  qualifierTerms: Term[];
  labelTerms: Term[];
  vector: Float32Array;
  sense: Float32Array;
}

/** In a vector made without codes: the topic counts 1, and the words of the title this much. */
const WEIGHTS = { description: 0.8, name: 0.35 };

export function termOf(words: Vocabulary, key: string, row = words.row(key)): Term {
  return row === 0 ? key : words.stem(row);
}

export function profileOf(id: number, entity: Entity, record: EntityRecord, words: Vocabulary): Profile {
  const bare = bareTitle(record.title);
  const bareKey = fold(bare);
  const [bareWords, qualifier, label] = [
    bareKey,
    fold(record.title.slice(bare.length)),
    fold(record.label),
  ].map((key) => (key ? key.split(' ') : []));
  const termsOf = (keys: string[]): Term[] =>
    keys.map((key) => termOf(words, key)).filter((term) => typeof term === 'string' || words.isContent(term));
  const vector = record.vector
    ? words.quantiser.decode(record.vector)
    : vectorFromWords(words, record.topic ?? 0, bareWords, [...qualifier, ...label]);
  return {
    id,
    entity,
    record,
    key: [...bareWords, ...qualifier].join(' '),
    bareKey,
    bareWords,
    bareTerms: termsOf(bareWords),
    qualifierTerms: termsOf(qualifier),
    labelTerms: termsOf(label),
    vector,
    sense: record.sense ? words.quantiser.decode(record.sense) : vector,
  };
}

function vectorFromWords(
  words: Vocabulary,
  topic: number,
  name: string[],
  description: string[],
): Float32Array {
  const meaning = (keys: string[]): Float32Array => words.meaning(keys.map((key) => words.row(key)));
  const vector = words.topicVector(topic).slice();
  addScaled(vector, meaning(description), WEIGHTS.description);
  addScaled(vector, meaning(name), WEIGHTS.name);
  return normalise(vector);
}

/** The record of an entity that a person named, and that no pack has. */
export function bareRecord(title: string): EntityRecord {
  const counts = { flags: 0, views: 0, links: 0, titleLinks: 0, pageRank: 0 };
  return { title, id: '', label: '', qid: '', ...counts, related: [], terms: [] };
}
