import { distance } from 'fastest-levenshtein';
import { Flag } from '../pack/records.ts';
import { dot } from '../pack/vectors.ts';
import { bitFeatures, damped, type FeatureTable, logShare } from './feature-table.ts';
import type { Name } from './names.ts';
import { type Profile, type Term, termOf } from './profile.ts';
import type { Kept } from './prune.ts';
import { isNumber, type Scope } from './scope.ts';

/** A candidate, its name and the whole text. */
export interface EntitySubject extends Kept {
  name: Name;
  /** The terms of the name's own words. */
  own: Term[];
  scope: Scope;
  /** The PageRank of all the name's candidates. */
  allPageRank: number;
}

function similarity(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}

/** The share of the terms, other than the name's own, that pass a test. Zero where there is none. */
export function shareOf(terms: readonly Term[], own: readonly Term[], test: (term: Term) => boolean): number {
  let all = 0;
  let passed = 0;
  for (const term of terms) {
    if (own.includes(term)) continue;
    all++;
    if (test(term)) passed++;
  }
  return passed && passed / all;
}

function inText(terms: readonly Term[], { own, scope }: EntitySubject): number {
  return shareOf(terms, own, (term) => scope.places.has(term));
}

/** The cosine of the TF-IDF vectors of the text and of the entity's best terms. */
function documentSimilarity({ profile, scope }: EntitySubject): number {
  let product = 0;
  let squares = 0;
  for (const stem of profile.record.terms) {
    const idf = scope.vocabulary.idf(stem);
    product += idf * scope.tfIdf(stem);
    squares += idf * idf;
  }
  return product && product / (Math.sqrt(squares) * scope.norm);
}

function titleInText({ profile, name, scope }: EntitySubject): boolean {
  if (profile.bareWords.length <= name.words.length) return false;
  return scope.occurrences(profile.bareWords.map((word) => termOf(scope.vocabulary, word))).length > 0;
}

/** A title's year, as in "1996 Summer Olympics". */
function yearOf({ bareWords: [first] }: Profile): string | undefined {
  return isNumber(first) && first.length === 4 ? first : undefined;
}

/** Compare a candidate's title, kind and description with a name and its text. */
export const ENTITY_TABLE: FeatureTable<EntitySubject> = {
  pruner: ({ belief }) => belief,
  logPruner: ({ belief }) => logShare(belief),
  fixed: ({ name }) => name.fixed !== undefined,
  relativePageRank: ({ profile, allPageRank }) => profile.record.pageRank / (allPageRank || 1),
  views: ({ profile }) => damped(profile.record.views / 100),
  links: ({ profile }) => damped(profile.record.links),
  ...bitFeatures<EntitySubject>('is', Flag, ({ profile }) => profile.record.flags),
  hasVector: ({ profile }) => profile.record.vector !== undefined,
  hasQualifier: ({ profile }) => profile.key !== profile.bareKey,
  isList: ({ profile }) => profile.key.startsWith('list of '),
  isDated: ({ profile }) => yearOf(profile) !== undefined,
  editSimilarity: ({ profile, name }) => similarity(name.key, profile.key),
  bareSimilarity: ({ profile, name }) => similarity(name.key, profile.bareKey),
  sameSpelling: ({ profile, name }) => profile.record.title.includes(name.surface),
  startsTitle: ({ profile, name }) => profile.bareKey.startsWith(`${name.key} `),
  endsTitle: ({ profile, name }) => profile.bareKey.endsWith(` ${name.key}`),
  holdsTitle: ({ profile, name }) => name.key !== profile.bareKey && name.key.includes(profile.bareKey),
  nameWordsInTitle: ({ profile, name }) =>
    shareOf(name.words, [], (word) => profile.key.includes(word as string)),
  sameBeginning: ({ profile, name }) => profile.key.slice(0, 3) === name.key.slice(0, 3),
  sameInitial: ({ profile, name }) => profile.key[0] === name.key[0],
  extraTitleWords: ({ profile, name }) =>
    Math.max(-2, Math.min(4, profile.bareWords.length - name.words.length)) / 3,
  documentSimilarity,
  termsInText: (subject) => inText(subject.profile.record.terms, subject),
  titleInText,
  titleWordsInText: (subject) => inText(subject.profile.bareTerms, subject),
  qualifierInText: (subject) => inText(subject.profile.qualifierTerms, subject),
  labelInText: (subject) => inText(subject.profile.labelTerms, subject),
  yearInText: ({ profile, scope }) => scope.places.has(termOf(scope.vocabulary, yearOf(profile) ?? ' ')),
};

/** The same, through vectors. */
export const ENTITY_VECTOR_TABLE: FeatureTable<EntitySubject> = {
  textCosine: ({ profile, scope }) => dot(profile.vector, scope.meaning),
  textSenseCosine: ({ profile, scope }) => dot(profile.sense, scope.meaning),
};
