import { Flag } from '../pack/records.ts';
import { dot } from '../pack/vectors.ts';
import type { Kinds } from './coherence.ts';
import { shareOf } from './entity-features.ts';
import type { FeatureTable } from './feature-table.ts';
import type { Profile, Term } from './profile.ts';
import type { Surroundings } from './surroundings.ts';

/** A candidate at one place in the text. */
export interface MentionSubject {
  profile: Profile;
  around: Surroundings;
  /** The kinds of the mentions next to it, averaged. */
  neighbours: Kinds;
}

const is = ({ profile }: MentionSubject, flag: number): boolean => (profile.record.flags & flag) !== 0;

function among(terms: readonly Term[], own: readonly Term[], others: readonly Term[]): number {
  return terms.length && shareOf(terms, own, (term) => others.includes(term));
}

export const MENTION_TABLE: FeatureTable<MentionSubject> = {
  startsLine: ({ around }) => around.startsLine,
  startsSentence: ({ around }) => around.startsSentence,
  afterPreposition: ({ around }) => around.afterPreposition,
  afterArticle: ({ around }) => around.afterArticle,
  afterNumber: ({ around }) => around.afterNumber,
  beforeNumber: ({ around }) => around.beforeNumber,
  bracketed: ({ around }) => around.bracketed,
  amongCapitals: ({ around }) => around.amongCapitals,
  dateline: ({ around }) => around.dateline,
  numbersNear: ({ around }) => around.numbers,
  teamAmongNumbers: (subject) => is(subject, Flag.team) && subject.around.numbers,
  teamAfterPreposition: (subject) => is(subject, Flag.team) && subject.around.afterPreposition,
  placeAfterPreposition: (subject) => is(subject, Flag.place) && subject.around.afterPreposition,
  personAfterArticle: (subject) => is(subject, Flag.person) && subject.around.afterArticle,
  titleWordsBefore: ({ profile, around }) => among(profile.bareTerms, around.own, around.before),
  titleWordsAfter: ({ profile, around }) => among(profile.bareTerms, around.own, around.after),
  titleWordsNear: ({ profile, around }) => among(profile.bareTerms, around.own, around.near),
  qualifierAfter: ({ profile, around }) => among(profile.qualifierTerms, around.own, around.after),
  qualifierNear: ({ profile, around }) => among(profile.qualifierTerms, around.own, around.near),
  labelNear: ({ profile, around }) => among(profile.labelTerms, around.own, around.near),
  termsNear: ({ profile, around }) => among(profile.record.terms, around.own, around.near),
};

export const MENTION_VECTOR_TABLE: FeatureTable<MentionSubject> = {
  contextCosine: ({ profile, around }) => dot(profile.vector, around.meaning),
  contextSenseCosine: ({ profile, around }) => dot(profile.sense, around.meaning),
};

export const NEIGHBOUR_TABLE: FeatureTable<MentionSubject> = {
  teamsNear: ({ neighbours }) => neighbours.team,
  teamNearTeams: (subject) => is(subject, Flag.team) && subject.neighbours.team,
  placeNearPlaces: (subject) => is(subject, Flag.place) && subject.neighbours.place,
  personNearPeople: (subject) => is(subject, Flag.person) && subject.neighbours.person,
};
