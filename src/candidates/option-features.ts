import { Source } from '../pack/records.ts';
import { TOPICS } from '../pack/vocabulary.ts';
import { dot } from '../vectors/vectors.ts';
import { columnsOf, damped, type FeatureTable, logShare, writerOf } from './feature-table.ts';
import { Route } from './forms.ts';
import type { Name } from './names.ts';
import type { Option, Retrieval } from './retrieve.ts';
import type { Scope } from './scope.ts';

/** A name, and what its options add up to. */
class Totals {
  readonly name: Name;
  links = 0;
  /** Those to entities that the catalogue or an article vouches for. */
  listedLinks = 0;
  gold = 0;
  mostFame = 0;
  /** The options whose title is the name with a qualifier, and the fame of the best known. */
  qualified = 0;
  qualifiedFame = 0;
  bestFit = 0;
  inherited = 0;
  isNamed = false;

  constructor(
    readonly retrieval: Retrieval,
    readonly scope: Scope,
  ) {
    this.name = retrieval.name;
  }

  add(option: Option, fit: number): void {
    const { links, sources, fame, whole } = option.found;
    this.links += links;
    if (!(sources & Source.unlisted)) this.listedLinks += links;
    this.gold += option.gold;
    this.mostFame = Math.max(this.mostFame, fame);
    if (sources & Source.bare) {
      this.qualified++;
      this.qualifiedFame = Math.max(this.qualifiedFame, fame);
    }
    this.bestFit = Math.max(this.bestFit, fit);
    this.inherited = Math.max(this.inherited, option.end, option.initials);
    this.isNamed ||= whole;
  }
}

interface Subject {
  option: Option;
  found: Option['found'];
  totals: Totals;
  /** The cosine of the entity's topic with the text. */
  fit: number;
}

const isCommon = ({ name }: Totals): boolean => name.reach === 'phrase';
const is = ({ found }: Subject, source: number): boolean => (found.sources & source) !== 0;
const numbersIn = ({ scope }: Totals): number => Math.min(1, 2 * scope.numbers);

/** What is the same for all the options of a name. */
const NAME_TABLE: FeatureTable<Totals> = {
  allNameLinks: ({ links }) => damped(links),
  allGoldCount: ({ gold }) => damped(gold),
  named: ({ isNamed }) => isNamed,
  options: ({ retrieval }) => damped(retrieval.options.length),
  bestInherited: ({ inherited }) => inherited,
  orphaned: ({ retrieval }) => retrieval.orphaned,
  decidedNil: ({ retrieval }) => retrieval.decidedNil / (retrieval.decided || 1),
  lowerCase: isCommon,
  upperCase: ({ name }) => name.casing === 'upper',
  uncasedText: ({ scope }) => scope.uncased,
  nameWords: ({ name }) => Math.min(4, name.words.length - 1) / 2,
  numbersInText: numbersIn,
};

/** All that is known of a candidate before its own shard is read. The pruner sees these, and the models too. */
const OPTION_TABLE: FeatureTable<Subject> = {
  prior: ({ found }) => found.prior,
  logPrior: ({ found }) => logShare(found.prior),
  relativeTermFrequency: ({ found, totals }) => found.links / (totals.links || 1),
  nameLinks: ({ found }) => damped(found.links),
  goldShare: ({ option, totals }) => option.gold / (totals.gold + 0.5),
  goldCount: ({ option }) => damped(option.gold),
  fame: ({ found }) => found.fame / 30,
  fameGap: ({ found, totals }) => (found.fame - totals.mostFame) / 20,
  as: { bits: Source, of: ({ found }) => found.sources },
  by: { bits: Route, of: ({ found }) => found.routes },
  // Signs of an old redirect, and of a disambiguation page.
  unlistedBesideListed: (subject) => is(subject, Source.unlisted) && subject.totals.listedLinks > 0,
  titleAmongQualified: (subject) =>
    is(subject, Source.title) &&
    subject.totals.qualified > 1 &&
    Math.max(0, subject.totals.qualifiedFame - subject.found.fame + 2) / 10,
  startsLonger: ({ option }) => option.start,
  endsLonger: ({ option }) => option.end,
  abbreviatesLonger: ({ option }) => option.initials,
  surnameOfLonger: (subject) => is(subject, Source.person) && subject.option.end,
  givenNameOfLonger: (subject) => is(subject, Source.person) && subject.option.start,
  decidedAlike: ({ option, totals }) => option.decided && option.decided / totals.retrieval.decided,
  decidedOtherwise: ({ option, totals }) => totals.retrieval.decided > 0 && option.decided === 0,
  hasTopic: ({ found }) => found.topic > 0,
  topicFit: ({ fit }) => fit,
  topicFitGap: ({ found, fit, totals }) => found.topic && fit - totals.bestFit,
  conceptInLowerCase: (subject) => is(subject, Source.concept) && isCommon(subject.totals),
  nameInLowerCase: (subject) => !is(subject, Source.concept) && isCommon(subject.totals),
  acronymInCapitals: (subject) => is(subject, Source.acronym) && subject.totals.name.casing === 'upper',
  sideAmongNumbers: (subject) => is(subject, Source.side) && numbersIn(subject.totals),
};

/** The columns of the pruner's rows. */
export const OPTION_FEATURES: readonly string[] = [...columnsOf(NAME_TABLE), ...columnsOf(OPTION_TABLE)];
const WIDTH = OPTION_FEATURES.length;
const NAME_WIDTH = columnsOf(NAME_TABLE).length;
const [writeName, writeOption] = [writerOf(NAME_TABLE), writerOf(OPTION_TABLE)];

export interface OptionRows {
  /** [options, OPTION_FEATURES], one name after another. */
  rows: Float32Array;
  /** [names + 1] Each name's first option. */
  starts: number[];
}

export function optionRows(scope: Scope, retrievals: readonly Retrieval[]): OptionRows {
  const fits = new Float32Array(TOPICS + 1).fill(Number.NaN);
  const starts = [0];
  for (const { options } of retrievals) starts.push(starts[starts.length - 1] + options.length);
  const rows = new Float32Array(starts[retrievals.length] * WIDTH);
  retrievals.forEach((retrieval, list) => {
    const totals = new Totals(retrieval, scope);
    for (const option of retrieval.options) {
      const { topic } = option.found;
      if (Number.isNaN(fits[topic])) fits[topic] = dot(scope.meaning, scope.vocabulary.topicVector(topic));
      totals.add(option, fits[topic]);
    }
    const first = starts[list] * WIDTH;
    let at = first;
    for (const option of retrieval.options) {
      if (at === first) writeName(totals, rows, at);
      else for (let i = 0; i < NAME_WIDTH; i++) rows[at + i] = rows[first + i];
      writeOption(
        { option, found: option.found, totals, fit: fits[option.found.topic] },
        rows,
        at + NAME_WIDTH,
      );
      at += WIDTH;
    }
  });
  return { rows, starts };
}
