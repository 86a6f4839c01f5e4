import { csvRows } from '../formats/csv.ts';
import { slicer } from '../text/offsets.ts';
import type { Span } from '../text/span.ts';
import type { Evaluation } from './evaluate.ts';
import { describeSettings, type Settings, type Stamp } from './stamp.ts';
import type { Target } from './targets.ts';

const CONTEXT_CHARACTERS = 60;

const COLUMNS = [
  ...['set', 'system', 'document', 'start', 'end', 'mention', 'gold', 'answer', 'probability'],
  ...['first_candidate', 'gold_rank', 'right', 'error', 'context', 'pack', 'weights', 'backend', 'settings'],
];

/** The text before a mention, the mention, and the text after it, each on one line. */
function inContext(textOf: (span: Span) => string, { start, end }: Span): string[] {
  const spans = [
    { start: start - CONTEXT_CHARACTERS, end: start },
    { start, end },
    { start: end, end: end + CONTEXT_CHARACTERS },
  ];
  return spans.map((span) => textOf(span).replace(/\s+/g, ' '));
}

/** The first line of the CSV. Its byte order mark makes spreadsheets read UTF-8. */
export const MENTION_HEADER = `\ufeff${COLUMNS.join()}\r\n`;

/** CSV rows, one for each system and mention, a document at a time. Every row carries the stamp. */
export function* mentionRows(
  set: string,
  { systems, documents }: Evaluation,
  stamp: Stamp,
  settings: Settings,
): Generator<string> {
  const stamped = [stamp.pack, stamp.weights, stamp.backend, describeSettings(settings)];
  for (const { id, text, judgements } of documents) {
    const textOf = slicer(text);
    const rows = systems.flatMap((system, i) =>
      judgements[i].map((judgement) => {
        const { start, end, gold, answer, probability, first, rank, right, error } = judgement;
        const [before, mention, after] = inContext(textOf, judgement);
        return [
          ...[set, system, id, start, end, mention, titleOf(gold), titleOf(answer), rounded(probability)],
          ...[titleOf(first), rank || '', right, error, `${before}[${mention}]${after}`, ...stamped],
        ];
      }),
    );
    if (rows.length > 0) yield csvRows(rows);
  }
}

function rounded(probability: number | undefined): number | undefined {
  return probability && Number(probability.toFixed(4));
}

export function titleOf(target: Target | null | undefined): string {
  return target === null ? 'NIL' : (target?.title ?? '');
}
