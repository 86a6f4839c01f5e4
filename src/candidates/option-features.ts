import { Source } from '../pack/records.ts';
import { dot } from '../pack/vectors.ts';
import { TOPICS } from '../pack/vocabulary.ts';
import { bitFeatures, damped, type FeatureTable, logShare, writerOf } from './feature-table.ts';
import { Route } from './forms.ts';
import type { Option, Retrieval } from './retrieve.ts';
import type { Scope } from './scope.ts';

/** What the options of one name add up to. */
interface Totals {
  links: number;
  gold: number;
  mostFame: number;
  bestFit: number;
  inherited: number;
  isNamed: boolean;
}

interface Subject extends Retrieval {
  option: Option;
  found: Option['found'];
  totals: Totals;
  scope: Scope;
  /** The cosine of the entity's topic with the text. */
  fit: number;
}

const isCommon = ({ name }: Subject): boolean => name.reach === 'phrase';
const isConcept = ({ found }: Subject): boolean => (found.sources & Source.concept) !== 0;

/** All that is known of a candidate before its own shard is read. The pruner sees these, and the models too. */
const OPTION_TABLE: FeatureTable<Subject> = {
  prior: ({ found }) => found.prior,
  logPrior: ({ found }) => logShare(found.prior),
  relativeTermFrequency: ({ found, totals }) => found.links / (totals.links || 1),
  nameLinks: ({ found }) => damped(found.links),
  allNameLinks: ({ totals }) => damped(totals.links),
  goldShare: ({ option, totals }) => option.gold / (totals.gold + 0.5),
  goldCount: ({ option }) => damped(option.gold),
  allGoldCount: ({ totals }) => damped(totals.gold),
  fame: ({ found }) => found.fame / 30,
  fameGap: ({ found, totals }) => (found.fame - totals.mostFame) / 20,
  ...bitFeatures<Subject>('as', Source, ({ found }) => found.sources),
  ...bitFeatures<Subject>('by', Route, ({ found }) => found.routes),
  named: ({ totals }) => totals.isNamed,
  options: ({ options }) => damped(options.length),
  startsLonger: ({ option }) => option.start,
  endsLonger: ({ option }) => option.end,
  abbreviatesLonger: ({ option }) => option.initials,
  surnameOfLonger: ({ option, found }) => (found.sources & Source.person ? option.end : 0),
  givenNameOfLonger: ({ option, found }) => (found.sources & Source.person ? option.start : 0),
  bestInherited: ({ totals }) => totals.inherited,
  orphaned: ({ orphaned }) => orphaned,
  decidedAlike: ({ option, decided }) => option.decided / (decided || 1),
  decidedOtherwise: ({ option, decided }) => decided > 0 && option.decided === 0,
  decidedNil: ({ decided, decidedNil }) => decidedNil / (decided || 1),
  hasTopic: ({ found }) => found.topic > 0,
  topicFit: ({ fit }) => fit,
  topicFitGap: ({ found, fit, totals }) => found.topic && fit - totals.bestFit,
  lowerCase: isCommon,
  upperCase: ({ name }) => name.casing === 'upper',
  uncasedText: ({ scope }) => scope.uncased,
  nameWords: ({ name }) => Math.min(4, name.words.length - 1) / 2,
  conceptInLowerCase: (subject) => isCommon(subject) && isConcept(subject),
  nameInLowerCase: (subject) => isCommon(subject) && !isConcept(subject),
  acronymInCapitals: ({ name, found }) => name.casing === 'upper' && (found.sources & Source.acronym) !== 0,
  sideAmongNumbers: ({ found, scope }) => (found.sources & Source.side ? Math.min(1, 2 * scope.numbers) : 0),
  numbersInText: ({ scope }) => Math.min(1, 2 * scope.numbers),
};

/** The columns of the pruner's rows. */
export const OPTION_FEATURES: readonly string[] = Object.keys(OPTION_TABLE);
const write = writerOf(OPTION_TABLE);

/** Gives [options, OPTION_FEATURES] for each name of a scope. */
export function optionRows(scope: Scope, retrievals: readonly Retrieval[]): Float32Array[] {
  const fits = new Float32Array(TOPICS + 1).fill(Number.NaN);
  const fitOf = ({ found: { topic } }: Option): number => {
    if (Number.isNaN(fits[topic])) fits[topic] = dot(scope.meaning, scope.vocabulary.topicVector(topic));
    return fits[topic];
  };
  return retrievals.map((retrieval) => {
    const { options } = retrieval;
    const rows = new Float32Array(options.length * OPTION_FEATURES.length);
    if (options.length === 0) return rows;
    const totals = totalsOf(options, fitOf);
    const { name, longer, orphaned, decided, decidedNil } = retrieval;
    const subject: Subject = {
      name,
      options,
      longer,
      orphaned,
      decided,
      decidedNil,
      option: options[0],
      found: options[0].found,
      totals,
      scope,
      fit: 0,
    };
    for (const [i, option] of options.entries()) {
      subject.option = option;
      subject.found = option.found;
      subject.fit = fitOf(option);
      write(subject, rows, i * OPTION_FEATURES.length);
    }
    return rows;
  });
}

function totalsOf(options: readonly Option[], fitOf: (option: Option) => number): Totals {
  const totals = { links: 0, gold: 0, mostFame: 0, bestFit: 0, inherited: 0, isNamed: false };
  for (const option of options) {
    const { found } = option;
    totals.links += found.links;
    totals.gold += option.gold;
    totals.mostFame = Math.max(totals.mostFame, found.fame);
    totals.bestFit = Math.max(totals.bestFit, fitOf(option));
    totals.inherited = Math.max(totals.inherited, option.end, option.initials);
    totals.isNamed ||= found.whole;
  }
  return totals;
}
