import type { Vocabulary } from '../pack/vocabulary.ts';
import { type Form, hashKey, isWord, Shape } from './forms.ts';
import type { Gazetteer } from './gazetteer.ts';
import { Scanner } from './scanner.ts';

/** A spelling, with what the pack knows of its word. */
export interface Term extends Form {
  /** Its gazetteer entry. */
  entry: number;
  /** Stands for the word in features: all numbers of one shape and length share it. */
  identity: number;
  /** Its cluster of word vectors, or 0. */
  topic: number;
  /** The logarithm of its rank by frequency, or 0. */
  rarity: number;
  /** Hashes of its last two, three and four letters, and of its first three. */
  affixes: number[];
  /** The tagger's sums of its own features, which it works out once. */
  scores: (Int16Array | undefined)[];
}

export type Words = Pick<Vocabulary, 'row' | 'topic'>;

export function termScanner(gazetteer: Gazetteer, words: Words): Scanner<Term> {
  return new Scanner((form) => {
    const { key, shape, hash, power } = form;
    const numeric = shape === Shape.year || shape === Shape.number;
    const row = isWord(form) && !numeric ? words.row(key) : 0;
    const plain = numeric ? key.replace(/\d/g, '0') : key;
    return {
      key,
      shape,
      hash,
      power,
      entry: isWord(form) && !numeric ? gazetteer.get(hash) : 0,
      identity: hashKey(plain) + (isWord(form) ? 0 : shape << 24),
      topic: row && words.topic(row) + 1,
      rarity: (32 - Math.clz32(row) + 1) >> 1,
      affixes: [plain.slice(-2), plain.slice(-3), plain.slice(-4), plain.slice(0, 3)].map(hashKey),
      scores: [undefined, undefined, undefined],
    };
  });
}
