import { Flag } from '../pack/records.ts';
import { dot } from '../vectors/vectors.ts';
import { shareOf } from './entity-features.ts';
import type { FeatureTable } from './feature-table.ts';
import type { Kinds } from './kinds.ts';
import type { Profile } from './profile.ts';
import type { Scope } from './scope.ts';
import type { Surroundings } from './surroundings.ts';

/** A candidate at one place in the text. */
export interface MentionSubject {
  profile: Profile;
  around: Surroundings;
  scope: Scope;
  /** The kinds of the mentions next to it, averaged. */
  neighbours: Kinds;
}

const is = ({ profile }: MentionSubject, flag: number): boolean => (profile.flags & flag) !== 0;

/** The mention is a part of the whole title, which stands there in the text: "Ralls" in "Ralls County". */
function titleAround({ profile: { spelling }, around: { first, own }, scope }: MentionSubject): boolean {
  for (let at = first + own.length - spelling.length; spelling.length > own.length && at <= first; at++) {
    if (scope.standsAt(spelling, at)) return true;
  }
  return false;
}

/** What is the same for all the candidates of a mention. */
export const PLACE_TABLE: FeatureTable<Surroundings> = {
  startsLine: ({ startsLine }) => startsLine,
  startsSentence: ({ startsSentence }) => startsSentence,
  afterPreposition: ({ afterPreposition }) => afterPreposition,
  afterArticle: ({ afterArticle }) => afterArticle,
  afterNumber: ({ afterNumber }) => afterNumber,
  beforeNumber: ({ beforeNumber }) => beforeNumber,
  bracketed: ({ bracketed }) => bracketed,
  amongCapitals: ({ amongCapitals }) => amongCapitals,
  dateline: ({ dateline }) => dateline,
  numbersNear: ({ numbers }) => numbers,
};

export const MENTION_TABLE: FeatureTable<MentionSubject> = {
  teamAmongNumbers: (subject) => is(subject, Flag.team) && subject.around.numbers,
  teamAfterPreposition: (subject) => is(subject, Flag.team) && subject.around.afterPreposition,
  placeAfterPreposition: (subject) => is(subject, Flag.place) && subject.around.afterPreposition,
  personAfterArticle: (subject) => is(subject, Flag.person) && subject.around.afterArticle,
  titleWordsBefore: ({ profile, around }) => shareOf(profile.bareTerms, around.own, around.before),
  titleWordsAfter: ({ profile, around }) => shareOf(profile.bareTerms, around.own, around.after),
  titleWordsNear: ({ profile, around }) => shareOf(profile.bareTerms, around.own, around.near),
  titleAround,
  qualifierNext: ({ profile, around }) =>
    profile.qualifierTerms.length > 0 && around.after.isFirst(profile.qualifierTerms[0]),
  qualifierAfter: ({ profile, around }) => shareOf(profile.qualifierTerms, around.own, around.after),
  qualifierNear: ({ profile, around }) => shareOf(profile.qualifierTerms, around.own, around.near),
  labelNear: ({ profile, around }) => shareOf(profile.labelTerms, around.own, around.near),
  termsNear: ({ profile, around }) => shareOf(profile.terms, around.own, around.near),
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
