import type { Vocabulary } from '../pack/vocabulary.ts';
import { type Form, hashKey, isWord, Shape } from './forms.ts';
import { abbreviationOf, capitalsOf, classOf, entryOf, type Gazetteer, Role } from './gazetteer.ts';
import { Scanner } from './scanner.ts';
import { Kind, kindOf } from './word-kinds.ts';

/** A spelling, with what the pack knows of its word. */
export interface Term extends Form {
  /** Its `Kind`. */
  kind: number;
  /** Its gazetteer entry. */
  entry: number;
  /** Stands for the word in features: all numbers of one shape and length share it. */
  identity: number;
  /** Its word class, or below 0 its kind. */
  group: number;
  /** The logarithm of its rank by frequency, or 0. */
  rarity: number;
  /** Hashes of its last two, three and four letters, and of its first three. */
  affixes: number[];
  /** The tagger's sums of its own features, which it works out once. */
  scores: (Int16Array | undefined)[];
}

export type Words = Pick<Vocabulary, 'row'>;

export function termScanner(gazetteer: Gazetteer, words: Words): Scanner<Term> {
  return new Scanner((form, spelling) => {
    const { key, shape, hash, power } = form;
    const numeric = shape === Shape.year || shape === Shape.number;
    const row = isWord(form) && !numeric ? words.row(key) : 0;
    const plain = numeric ? key.replace(/\d/g, '0') : key;
    const kind = kindOf(spelling);
    const entry = isWord(form) && !numeric ? withKind(gazetteer.get(hash), kind) : 0;
    return {
      key,
      shape,
      hash,
      power,
      kind,
      entry,
      group: -kind || classOf(entry),
      identity: hashKey(plain) + (isWord(form) ? 0 : shape << 24),
      rarity: (32 - Math.clz32(row) + 1) >> 1,
      affixes: [plain.slice(-2), plain.slice(-3), plain.slice(-4), plain.slice(0, 3)].map(hashKey),
      scores: [undefined, undefined, undefined],
    };
  });
}

/** A word's kind replaces what the corpus says of it as a name. */
function withKind(entry: number, kind: number): number {
  if (kind === Kind.other) return entry;
  const role = kind === Kind.title ? Role.title : Role.apart;
  const capitals = kind === Kind.talk ? 1 : Math.min(capitalsOf(entry), 5);
  const abbreviation = abbreviationOf(entry);
  return entryOf({ capitals, linked: 0, fame: 0, role, acronym: 0, abbreviation, wordClass: 0 });
}
