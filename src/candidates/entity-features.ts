import { distance } from 'fastest-levenshtein';
import { Flag } from '../pack/records.ts';
import { dot } from '../vectors/vectors.ts';
import { damped, type FeatureTable, logShare } from './feature-table.ts';
import type { Name } from './names.ts';
import type { Profile, Term } from './profile.ts';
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
  return a === b ? 1 : 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}

/** The share of the terms, other than the name's own, that are among others. Zero where there is none. */
export function shareOf(
  terms: readonly Term[],
  own: readonly Term[],
  others: { has(term: Term): boolean },
): number {
  let all = 0;
  let passed = 0;
  for (let i = 0; i < terms.length; i++) {
    if (own.includes(terms[i])) continue;
    all++;
    if (others.has(terms[i])) passed++;
  }
  return passed && passed / all;
}

function inText(terms: readonly Term[], { own, scope }: EntitySubject): number {
  return shareOf(terms, own, scope.places);
}

function nameWordsInTitle({ profile, name }: EntitySubject): number {
  let found = 0;
  for (const word of name.words) if (profile.key.includes(word)) found++;
  return found / name.words.length;
}

/** The cosine of the TF-IDF vectors of the text and of the entity's best terms. */
function documentSimilarity({ profile, scope }: EntitySubject): number {
  let product = 0;
  let squares = 0;
  for (const stem of profile.terms) {
    const idf = scope.vocabulary.idf(stem);
    product += idf * scope.tfIdf(stem);
    squares += idf * idf;
  }
  return product && product / (Math.sqrt(squares) * scope.norm);
}

function titleInText({ profile, name, scope }: EntitySubject): boolean {
  if (profile.spelling.length <= name.words.length) return false;
  return scope.occurrences(profile.spelling).length > 0;
}

/** The title begins with a year, as in "1996 Summer Olympics". */
function isDated({ bareKey }: Profile): boolean {
  return isNumber(bareKey) && (bareKey.length === 4 || bareKey.indexOf(' ') === 4);
}

/** Compare a candidate's title, kind and description with a name and its text. */
export const ENTITY_TABLE: FeatureTable<EntitySubject> = {
  pruner: ({ belief }) => belief,
  logPruner: ({ belief }) => logShare(belief),
  fixed: ({ name }) => name.fixed !== undefined,
  relativePageRank: ({ profile, allPageRank }) => profile.pageRank / (allPageRank || 1),
  views: ({ profile }) => damped(profile.views / 100),
  links: ({ profile }) => damped(profile.links),
  is: { bits: Flag, of: ({ profile }) => profile.flags },
  hasVector: ({ profile }) => profile.hasVector,
  hasQualifier: ({ profile }) => profile.qualifier !== '',
  isList: ({ profile }) => profile.key.startsWith('list of '),
  isDated: ({ profile }) => isDated(profile),
  editSimilarity: ({ profile, name }) => similarity(name.key, profile.key),
  bareSimilarity: ({ profile, name }) => similarity(name.key, profile.bareKey),
  sameSpelling: ({ profile, name }) => profile.entity.title.includes(name.surface),
  startsTitle: ({ profile, name }) => profile.bareKey.startsWith(`${name.key} `),
  endsTitle: ({ profile, name }) => profile.bareKey.endsWith(` ${name.key}`),
  holdsTitle: ({ profile, name }) => name.key !== profile.bareKey && name.key.includes(profile.bareKey),
  nameWordsInTitle,
  sameBeginning: ({ profile, name }) => profile.key.slice(0, 3) === name.key.slice(0, 3),
  sameInitial: ({ profile, name }) => profile.key[0] === name.key[0],
  extraTitleWords: ({ profile, name }) =>
    Math.max(-2, Math.min(4, profile.spelling.length - name.words.length)) / 3,
  documentSimilarity,
  termsInText: (subject) => inText(subject.profile.terms, subject),
  titleInText,
  titleWordsInText: (subject) => inText(subject.profile.bareTerms, subject),
  qualifierInText: (subject) => inText(subject.profile.qualifierTerms, subject),
  labelInText: (subject) => inText(subject.profile.labelTerms, subject),
  yearInText: ({ profile, scope }) => isDated(profile) && scope.places.has(profile.spelling[0]),
};

/** The same, through vectors. */
export const ENTITY_VECTOR_TABLE: FeatureTable<EntitySubject> = {
  textCosine: ({ profile, scope }) => dot(profile.vector, scope.meaning),
  textSenseCosine: ({ profile, scope }) => dot(profile.sense, scope.meaning),
};
