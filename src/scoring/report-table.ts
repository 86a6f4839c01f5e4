import { counted, numeral } from '../text/wording.ts';
import { CONFIDENT } from './calibration.ts';
import { FIGURES, FIGURES_BY_SPANS, type FigureName, type Spans } from './figures.ts';
import type { Report } from './report.ts';
import type { Interval } from './significance.ts';

/** A line of the table that the command line and the page both show: a cell for each system. */
export interface ReportRow {
  name: string;
  meaning: string;
  cells: string[];
}

export function figureRows({ spans, systems }: Report): ReportRow[] {
  const [main, ...others] = FIGURES_BY_SPANS[spans].map((figure) => ({
    name: figureName(figure, spans),
    meaning: FIGURES[figure].meaning,
    cells: systems.map(({ figures }) => decimal(figures[figure])),
  }));
  return [
    main,
    {
      name: '95% interval',
      meaning: 'Of the figure above, by resampling the documents.',
      cells: systems.map(({ interval }) => range(interval, decimal)),
    },
    ...others,
    {
      name: 'Calibration error',
      meaning: 'The mean gap between an answer’s probability and how often such answers are right.',
      cells: systems.map(({ calibration }) => decimal(calibration?.error)),
    },
    {
      name: `Precision at ${CONFIDENT} or more`,
      meaning: 'The share of confident links that are right.',
      cells: systems.map(({ calibration }) => decimal(calibration?.confidentPrecision)),
    },
    {
      name: `Links at ${CONFIDENT} or more`,
      meaning: 'How many links were that confident.',
      cells: systems.map(({ calibration }) => calibration?.confidentLinks.toLocaleString('en') ?? '–'),
    },
  ];
}

export function figureName(figure: FigureName, spans: Spans): string {
  const { name } = FIGURES[figure];
  return spans === 'found' ? name.replace(/^Link/, 'End-to-end') : name;
}

export function describeGold({ documents, mentions, nil, spans }: Report): string {
  const size = `${counted(documents, 'document')}, ${counted(mentions, 'gold mention')}`;
  return `${size} (${numeral(nil)} NIL), ${spans === 'found' ? 'mentions found' : 'spans given'}`;
}

export function decimal(value: number | null | undefined): string {
  return value?.toFixed(3) ?? '–';
}

export function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${value.toFixed(3)}`;
}

export function range(interval: Interval | null, format: (value: number) => string): string {
  return interval?.map(format).join(' to ') ?? '–';
}

export function pValueText(pValue: number): string {
  return pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`;
}
