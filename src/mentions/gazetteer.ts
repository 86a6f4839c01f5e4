import { remember } from '../maps.ts';
import { extendHash, type Form, isWord, mix, Shape } from './forms.ts';
import { encodeHashTable, HashTable } from './hash-table.ts';

/** What the corpus says of a word or a name, each fact as a small class. Zero is "not known". */
export interface Facts {
  /** How often it has a capital in mid-sentence, from 1 (never) to 7 (always). */
  capitals: number;
  /** 0 for what is no name; then the share of its uses that are links, from 1 (next to none) to 7. */
  linked: number;
  /** How well known the entity of this name is, from 0 to 3. */
  fame: number;
  /** A word's usual `Role`. */
  role: number;
  /** 1 for a word that is mostly written in capitals. */
  acronym: number;
  /** 1 for a word that a full stop mostly follows, such as "Gen". */
  abbreviation: number;
  /** Words of one class stand among the same kinds of word. */
  wordClass: number;
}

/** Where a capitalised word stands: as a whole name, within one, before one ("French") or apart from any. */
export const Role = { whole: 1, first: 2, middle: 3, last: 4, before: 5, apart: 6, title: 7 } as const;

/** An entry's lowest bit: these two words begin a longer name. */
export const CONTINUES = 1;
/** The most words in a name. */
export const LONGEST_NAME = 8;

/** Packs facts into three bytes. */
export function entryOf({ capitals, linked, fame, role, acronym, abbreviation, wordClass }: Facts): number {
  const ofWord = (role << 1) | (acronym << 4) | (abbreviation << 5) | (wordClass << 16);
  return ofWord | (capitals << 8) | (linked << 11) | (fame << 14);
}

export const roleOf = (entry: number): number => (entry >> 1) & 7;
export const acronymOf = (entry: number): number => (entry >> 4) & 1;
export const abbreviationOf = (entry: number): number => (entry >> 5) & 1;
export const capitalsOf = (entry: number): number => (entry >> 8) & 7;
export const linkedOf = (entry: number): number => (entry >> 11) & 7;
export const fameOf = (entry: number): number => (entry >> 14) & 3;
export const classOf = (entry: number): number => entry >> 16;

/** Keys are kept as 30-bit codes, so among half a million of them one look-up in 2,000 finds a stranger. */
const CODE_BITS = 30;

function codeOf(hash: number): number {
  return mix(hash, 0) >>> (32 - CODE_BITS);
}

/** Takes entries by `hashKey`. */
export function encodeGazetteer(entries: Map<number, number>): Uint8Array {
  return encodeHashTable(new Map(Array.from(entries, ([hash, entry]) => [codeOf(hash), entry])));
}

export interface Dictionary {
  /** The entry under a `hashKey`, or 0. */
  get(hash: number): number;
}

export class Gazetteer implements Dictionary {
  private static readonly decoded = new WeakMap<Uint8Array, Gazetteer>();

  private readonly table: HashTable;

  /** Decodes a file once, for mention finding and search alike. */
  static of(file: Uint8Array): Gazetteer {
    return remember(Gazetteer.decoded, file, () => new Gazetteer(file));
  }

  constructor(file: Uint8Array) {
    this.table = new HashTable(file, CODE_BITS);
  }

  get(hash: number): number {
    return this.table.get(codeOf(hash));
  }
}

/** Visits the phrases of two words or more that begin at a token and have an entry, shortest first. */
export function matchPhrases(
  forms: readonly Form[],
  first: number,
  dictionary: Dictionary,
  visit: (first: number, last: number, entry: number) => void,
): void {
  if (!isWord(forms[first])) return;
  let hash = forms[first].hash;
  let words = 1;
  for (let last = nextInName(forms, first); last >= 0; last = nextInName(forms, last)) {
    if (forms[last].shape !== Shape.possessive && ++words > LONGEST_NAME) break;
    hash = extendHash(hash, forms[last]);
    const entry = dictionary.get(hash);
    if (entry > CONTINUES) visit(first, last, entry);
    // A possessive is part of the word before it.
    if (words === 2 && !(entry & CONTINUES) && forms[last + 1].shape !== Shape.possessive) break;
  }
}

/** The next token that adds to a name's key, past a mark that names may hold; -1 if there is none. */
function nextInName(forms: readonly Form[], at: number): number {
  const next = forms[at + 1];
  if (isWord(next) || next.key === 'and') return at + 1;
  if (next.shape === Shape.possessive) return isWord(forms[at]) ? at + 1 : -1;
  const passable =
    next.shape === Shape.joiner || next.key === ':' || (next.key === '.' && forms[at].key.length <= 2);
  return passable && isWord(forms[at + 2]) ? at + 2 : -1;
}
