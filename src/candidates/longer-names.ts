import { append } from '../maps.ts';
import type { Query } from './find-name.ts';
import type { Name } from './names.ts';
import type { Scope } from './scope.ts';

/** A fuller name in the same text, whose entities a short one inherits. */
export interface Longer extends Query {
  /** How the short name stands in it. */
  as: 'start' | 'end' | 'initials';
  /** Undefined where nobody marked it. */
  name?: Name;
}

const MOST_MARKED = 6;
const MOST_UNMARKED = 4;
const MINOR = new Set(['a', 'and', 'de', 'for', 'of', 'on', 'the']);
const CAPITAL = /\p{Lu}/u;
/** What may stand between two words of one name. */
const JOINING = /^(?:[ \u00a0-]|\. )$/;

export class LongerNames {
  private readonly byWord = new Map<string, Name[]>();
  private readonly byInitials = new Map<string, Name[]>();
  /** 1 for each word inside a mention. */
  private readonly marked: Uint8Array;

  constructor(
    private readonly scope: Scope,
    names: readonly Name[],
  ) {
    this.marked = new Uint8Array(scope.words.length);
    for (const mention of scope.section.mentions) this.marked.fill(1, ...scope.wordsOf(mention));
    for (const name of names) {
      if (name.words.length < 2) continue;
      for (const word of new Set(name.words)) append(this.byWord, word, name);
      const major = name.words.filter((word) => !MINOR.has(word));
      for (const letters of new Set([initials(name.words), initials(major)]))
        append(this.byInitials, letters, name);
    }
  }

  of(name: Name): Longer[] {
    const longer = this.amongMarked(name);
    if (name.reach === 'phrase' || name.words.length > 2) return longer;
    return [
      ...longer,
      ...this.amongUnmarked(name).filter(({ key }) => !longer.some((other) => other.key === key)),
    ];
  }

  private amongMarked(short: Name): Longer[] {
    const key = short.reach === 'possessive' ? short.key.slice(0, -1) : short.key;
    const words = key.split(' ');
    const longer: Longer[] = [];
    const add = (name: Name, as: Longer['as']): number =>
      longer.push({ key: name.key, reach: name.reach, as, name });
    for (const name of this.byWord.get(words[words.length - 1]) ?? []) {
      if (name.key === short.key) continue;
      // "N. Hussain"
      const byInitial =
        words.length > 1 && words[0].length === 1 && name.key[0] === key[0] && name.words[0].length > 1;
      if (name.key.endsWith(` ${key}`) || byInitial) add(name, 'end');
      else if (` ${name.key}`.includes(` ${key} `)) add(name, 'start');
    }
    if (short.casing === 'upper' || this.scope.uncased)
      for (const name of this.byInitials.get(key) ?? []) add(name, 'initials');
    return longer.slice(0, MOST_MARKED);
  }

  /** The capitalised words next to any use of the name, and the words before "(ABC)". */
  private amongUnmarked(short: Name): Longer[] {
    const { scope } = this;
    const found = new Map<string, Longer['as']>();
    const add = (from: number, to: number, as: Longer['as']): void => {
      const keys = scope.words.slice(from, to).map((word) => word.key);
      found.set(keys.join(' '), as);
    };
    const own = scope.terms.slice(...scope.wordsOf(short.mentions[0]));
    for (const first of own.length > 0 ? scope.occurrences(own) : []) {
      const last = first + own.length;
      for (let at = first - 1; at >= first - 2 && this.extends(at, at + 1); at--) add(at, last, 'end');
      for (let at = last; at < last + 2 && this.extends(at, at); at++) add(first, at + 1, 'start');
      if (short.casing === 'upper' && scope.gapBefore(first).endsWith('(')) {
        const from = this.expansionBefore(first, short.key);
        if (from >= 0) add(from, first, 'initials');
      }
      if (found.size >= MOST_UNMARKED) break;
    }
    return Array.from(found, ([key, as]) => ({ key, reach: 'exact', as }));
  }

  private extends(at: number, gap: number): boolean {
    const { words, rows, vocabulary, section } = this.scope;
    if (!words[at] || this.marked[at] || !CAPITAL.test(section.text[words[at].start])) return false;
    const between = this.scope.gapBefore(gap);
    if (!JOINING.test(between) || (between === '. ' && words[gap - 1].key.length > 1)) return false;
    return rows[at] === 0 || vocabulary.isContent(rows[at]) || words[at].key.length === 1;
  }

  private expansionBefore(end: number, letters: string): number {
    let at = end;
    for (let letter = letters.length - 1; letter >= 0; ) {
      const key = this.scope.words[--at]?.key;
      if (key?.[0] === letters[letter]) letter--;
      else if (!MINOR.has(key)) return -1;
    }
    return at;
  }
}

function initials(words: readonly string[]): string {
  return words.map((word) => word[0]).join('');
}
