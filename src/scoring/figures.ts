import type { Judgement } from './judge.ts';

/** A figure's share of one document. Over many documents, it is the sum of parts over the sum of wholes. */
export type Ratio = readonly [part: number, whole: number];

type Test = (judgement: Judgement) => unknown;
type Count = (judgements: readonly Judgement[]) => Ratio;

const isGold: Test = ({ gold }) => gold !== undefined;
const isGoldLink: Test = ({ gold }) => gold;
const isLink: Test = ({ answer }) => answer;
const isFound: Test = ({ found }) => found;
const isRight: Test = ({ right }) => right;
/** GERBIL's D2KB task drops the answers that are not on a gold span. */
const isGoldAnswered: Test = ({ gold, answer }) => gold !== undefined && answer !== undefined;

function share(isPart: Test, isWhole: Test): Count {
  return (judgements) => {
    const whole = judgements.filter(isWhole);
    return [whole.filter(isPart).length, whole.length];
  };
}

function f1(precision: Count, recall: Count): Count {
  return (judgements) => {
    const [hits, given] = precision(judgements);
    return [2 * hits, given + recall(judgements)[1]];
  };
}

const linkPrecision = share(isRight, isLink);
const linkRecall = share(isRight, isGoldLink);
const detectionPrecision = share(isGold, isFound);
const detectionRecall = share(isFound, isGold);
const gerbil = f1(share(isRight, isGoldAnswered), share(isRight, isGold));

function gerbilOfDocument(judgements: readonly Judgement[]): Ratio {
  const [part, whole] = gerbil(judgements);
  return [whole === 0 ? 1 : part / whole, 1];
}

export const FIGURES = {
  accuracy: {
    name: 'Accuracy',
    meaning: 'Of gold mentions with an entity, the share whose first candidate is that entity.',
    count: share(({ rank }) => rank === 1, isGoldLink),
  },
  shownAccuracy: {
    name: 'Shown accuracy',
    meaning: 'Of all gold mentions, NIL included, the share whose answer is right.',
    count: share(isRight, isGold),
  },
  recallBeforePruning: {
    name: 'Recall before pruning',
    meaning: 'The share of gold entities that were retrieved.',
    count: share(({ retrieved }) => retrieved, isGoldLink),
  },
  recallAfterPruning: {
    name: 'Recall after pruning',
    meaning: 'The share of gold entities among the candidates that the models chose from.',
    count: share(({ rank }) => rank > 0, isGoldLink),
  },
  linkF1: {
    name: 'Link F1',
    meaning: 'Exact span and entity, NIL left out. Where mentions are found, this is end-to-end F1.',
    count: f1(linkPrecision, linkRecall),
  },
  linkPrecision: {
    name: 'Link precision',
    meaning: 'The share of links that are right.',
    count: linkPrecision,
  },
  linkRecall: { name: 'Link recall', meaning: 'The share of gold links that were given.', count: linkRecall },
  detectionF1: {
    name: 'Detection F1',
    meaning: 'Exact spans, NIL mentions included.',
    count: f1(detectionPrecision, detectionRecall),
  },
  detectionPrecision: {
    name: 'Detection precision',
    meaning: 'The share of found spans that are gold mentions.',
    count: detectionPrecision,
  },
  detectionRecall: {
    name: 'Detection recall',
    meaning: 'The share of gold mentions that were found.',
    count: detectionRecall,
  },
  gerbilMicroF1: {
    name: 'GERBIL micro F1',
    meaning: 'As the papers report: NIL counts, and answers off the gold spans are dropped.',
    count: gerbil,
  },
  gerbilMacroF1: {
    name: 'GERBIL macro F1',
    meaning: 'The mean of each document’s GERBIL F1. An empty document scores 1.',
    count: gerbilOfDocument,
  },
} satisfies Record<string, { name: string; meaning: string; count: Count }>;
export type FigureName = keyof typeof FIGURES;

/** The figures that make sense with gold spans given, and with mentions found. The first is the main one. */
export const FIGURES_BY_SPANS = {
  given: [
    'accuracy',
    'shownAccuracy',
    'recallBeforePruning',
    'recallAfterPruning',
    'linkF1',
    'gerbilMicroF1',
    'gerbilMacroF1',
  ],
  found: [
    'linkF1',
    'linkPrecision',
    'linkRecall',
    'detectionF1',
    'detectionPrecision',
    'detectionRecall',
    'gerbilMicroF1',
    'gerbilMacroF1',
  ],
} as const satisfies Record<string, readonly FigureName[]>;
export type Spans = keyof typeof FIGURES_BY_SPANS;

export function sum(ratios: readonly Ratio[]): Ratio {
  let part = 0;
  let whole = 0;
  for (const ratio of ratios) {
    part += ratio[0];
    whole += ratio[1];
  }
  return [part, whole];
}

/** Null where there is nothing to count. */
export function total(ratios: readonly Ratio[]): number | null {
  const [part, whole] = sum(ratios);
  return whole === 0 ? null : part / whole;
}
