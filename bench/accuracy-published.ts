/** Other systems' published figures, by set. `docs/accuracy.md` gives their sources. */
export type Published = Record<string, Record<string, number>>;

export const GERBIL_MICRO_F1: Published = {
  'NCEL’s paper': { 'aida-testa': 0.79, 'aida-testb': 0.8, ace2004: 0.88, aquaint: 0.87 },
  'The factor graph’s paper': {
    'aida-testa': 0.71,
    'aida-testb': 0.71,
    ace2004: 0.73,
    aquaint: 0.7,
    kore50: 0.4,
    'dbpedia-spotlight': 0.49,
    'n3-reuters-128': 0.57,
    'n3-rss-500': 0.65,
  },
};

export const IN_KB: Published = {
  'ReFinED (in-KB F1)': { 'aida-testb': 0.874, ace2004: 0.914, aquaint: 0.919, 'wned-wiki': 0.887 },
  'NCEL’s paper (precision)': { 'wned-wiki': 0.86 },
  'ZELDA’s prior (accuracy)': { 'aida-testb': 0.634, 'wned-wiki': 0.651 },
};

/** On aida-testb. */
export const END_TO_END_F1: Record<string, number> = {
  ReFinED: 0.852,
  REL: 0.83,
  GENRE: 0.829,
  Ambiverse: 0.673,
  WAT: 0.606,
  'DBpedia Spotlight': 0.579,
};

const [RPR, RTF, ES, DS, TSPR] = ['RPR', 'RTF', 'ES', 'DS', 'TSPR'];

export const TEMPLATE_NAMES: Record<string, string> = {
  RPR: 'relativePageRank',
  RTF: 'relativeTermFrequency',
  ES: 'editSimilarity',
  DS: 'documentSimilarity',
  TSPR: 'topicPageRank',
};

/** Table 1 of the factor graph's paper: micro F1 on aida-testa. */
export const TEMPLATE_COMBINATIONS: [templates: string[], figure: number][] = [
  [[RPR], 0.72],
  [[RTF], 0.619],
  [[ES], 0.5],
  [[DS], 0.23],
  [[TSPR], 0.725],
  [[RPR, RTF], 0.723],
  [[RPR, ES], 0.724],
  [[RPR, TSPR], 0.747],
  [[RPR, DS], 0.72],
  [[RPR, RTF, ES], 0.718],
  [[RPR, RTF, TSPR], 0.747],
  [[RPR, RTF, DS], 0.721],
  [[RPR, RTF, ES, DS], 0.737],
  [[RPR, RTF, ES, TSPR], 0.781],
  [[RPR, RTF, ES, TSPR, DS], 0.775],
];

/** Table 4 of NCEL's paper: the probability of three candidates under NCEL and NCEL-local. */
export const EXAMPLE: [name: string, title: string, ncel?: number, local?: number][] = [
  ['Hussain', 'Nasser Hussain'],
  ['England', 'England', 0.23, 0.42],
  ['England', 'England cricket team', 0.72, 0.2],
  ['Essex', 'Essex County Cricket Club', 0.99, 0.97],
];
