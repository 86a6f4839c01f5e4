import type { Span } from '../text/span.ts';
import { Slab } from '../vectors/slab.ts';
import { CONTEXT_SIDE, CONTEXT_WORDS } from './batch.ts';
import type { Term } from './profile.ts';
import { isNumber, type Marked, type Scope } from './scope.ts';

/** Words on each side that count as near. */
const NEAR = 7;
/** Content words are looked for no further away than this. */
const FARTHEST = 60;
const LOCATING = new Set(['in', 'at', 'near', 'from', 'to', 'of']);

const meanings = new Slab();

/** A few terms. */
class Terms {
  constructor(private readonly terms: Term[]) {}

  has(term: Term): boolean {
    return this.terms.includes(term);
  }

  isFirst(term: Term): boolean {
    return this.terms.length > 0 && this.terms[0] === term;
  }
}

/** What stands around one mention. */
export interface Surroundings {
  /** [CONTEXT_WORDS] The nearest content words on each side, by their place in the scope, or -1. */
  context: number[];
  /** The vocabulary rows of its own words. */
  rows: number[];
  /** The place of its first word, and the terms of all. */
  first: number;
  own: Term[];
  near: Terms;
  /** The terms of the two words before and of the three after, within the sentence. */
  before: Terms;
  after: Terms;
  /** The unit vector of the context. */
  meaning: Float32Array;
  startsLine: boolean;
  startsSentence: boolean;
  afterPreposition: boolean;
  afterArticle: boolean;
  afterNumber: boolean;
  beforeNumber: boolean;
  bracketed: boolean;
  /** Its neighbours are in capitals too, as in a headline. */
  amongCapitals: boolean;
  /** It opens a news story: "LONDON (Reuters) -" or "PARIS 2024-03-01". */
  dateline: boolean;
  /** The share of numbers among the near words. */
  numbers: number;
}

export function surroundingsOf(scope: Scope, mention: Marked): Surroundings {
  const { words, terms, rows, vocabulary } = scope;
  const { text } = scope.section;
  const [first, last] = scope.wordsOf(mention);
  const context = contextOf(scope, first, last);
  const lead = text.slice(Math.max(0, mention.start - 4), mention.start);
  const tail = text.slice(mention.end, mention.end + 24);
  const startsLine = mention.start === 0 || /\n\s*$/.test(lead);
  const startsSentence = startsLine || /[.!?]["”]?\s+["“]?$/.test(lead);
  const endsSentence = /^\s?(?:[.!?]\s|\n)/.test(tail);
  const previous = startsSentence ? undefined : words[first - 1]?.key;
  const from = Math.max(0, first - NEAR);
  const nearWords = words.slice(from, first).concat(words.slice(last, last + NEAR));
  const inCapitals = (word?: Span): boolean =>
    !!word && /^\p{Lu}{2,}$/u.test(text.slice(word.start, word.end));
  return {
    context,
    rows: rows.slice(first, last),
    first,
    own: terms.slice(first, last),
    near: new Terms(terms.slice(from, first).concat(terms.slice(last, last + NEAR))),
    before: new Terms(terms.slice(startsSentence ? first : Math.max(0, first - 2), first)),
    after: new Terms(terms.slice(last, endsSentence ? last : last + 3)),
    meaning: vocabulary.meaning(
      context.map((at) => (at < 0 ? 0 : rows[at])),
      meanings.take(vocabulary.dim),
    ),
    startsLine,
    startsSentence,
    afterPreposition: LOCATING.has(previous ?? ''),
    afterArticle: previous === 'the',
    afterNumber: isNumber(previous),
    beforeNumber: /^[ \t]+\(? ?\d/.test(tail),
    bracketed: /\( ?$/.test(lead) && /^ ?\)/.test(tail),
    amongCapitals: inCapitals(words[first - 1]) || inCapitals(words[last]),
    dateline:
      startsSentence &&
      inCapitals(words[first]) &&
      /^ ?(?:, \p{Lu}| ?\(\p{Lu}| ?\d{4}-| ?[-–—] )/u.test(tail),
    numbers: nearWords.filter(({ key }) => isNumber(key)).length / (nearWords.length || 1),
  };
}

function contextOf({ rows, vocabulary }: Scope, first: number, last: number): number[] {
  const context = new Array<number>(CONTEXT_WORDS).fill(-1);
  for (let at = first - 1, slot = CONTEXT_SIDE - 1; slot >= 0 && at >= Math.max(0, first - FARTHEST); at--) {
    if (vocabulary.isContent(rows[at])) context[slot--] = at;
  }
  for (
    let at = last, slot = CONTEXT_SIDE;
    slot < CONTEXT_WORDS && at < Math.min(rows.length, last + FARTHEST);
    at++
  ) {
    if (vocabulary.isContent(rows[at])) context[slot++] = at;
  }
  return context;
}
