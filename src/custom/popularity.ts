import { InputError } from '../input-error.ts';
import { quoted } from '../text/wording.ts';

const MISSING = /^(?:|-|na|n\/a|#n\/a|nan|null|none)$/i;
const DECORATION = /[\s'’%]/g;
/** Numbers that can only be read with a decimal comma: "0,5", "0,125", "1.200,5", "1.200.000". */
const DECIMAL_COMMA = /^(?:\d+,(?:\d{1,2}|\d{4,})(?:e.*)?|0,\d+|\d{4,},\d+|[\d.]+\.\d{3}(?:,\d+|\.\d{3}))$/i;
const WITH_POINT = /^(?:\d+|\d{1,3}(?:,\d{2,3})*,\d{3})?(?:\.\d*)?(?:e[+-]?\d+)?$/i;

/** Reads the cells of one popularity column, which share one way of writing numbers. */
export function popularityReader(column: unknown[]): (cell: unknown) => number | undefined {
  const bare = (cell: unknown): string => String(cell ?? '').replace(DECORATION, '');
  const commas = column.some((cell) => typeof cell === 'string' && DECIMAL_COMMA.test(bare(cell)));
  return (cell) => {
    let text = bare(cell);
    if (MISSING.test(text)) return undefined;
    if (commas && typeof cell === 'string')
      text = text.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
    const value = WITH_POINT.test(text) ? Number(text.replaceAll(',', '')) : Number.NaN;
    if (Number.isFinite(value)) return value;
    throw new InputError(
      `The popularity ${quoted(String(cell))} is not a number of 0 or more. It is left out.`,
    );
  };
}
