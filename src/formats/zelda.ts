import { InputError } from '../input-error.ts';
import { normaliseTitle } from '../text/titles.ts';
import { quoted } from '../text/wording.ts';
import type { Draft } from './draft.ts';
import type { Source } from './source.ts';
import { readTokenRows, type TokenRow } from './token-rows.ts';

/** Columns: token, B- or I- with the page id, B- or I- with the title. A comment names the document. */
export function read(source: Source): AsyncGenerator<Draft> {
  return readTokenRows(source, { idIn: (line) => /^# ([^\t]*)/.exec(line)?.[1], row: readRow });
}

function readRow([, page = 'O', label = 'O']: string[]): TokenRow {
  if (label === 'O' && page === 'O') return {};
  const [, tag, name] = /^([BI])-(.+)$/.exec(label) ?? [];
  if (tag !== 'B' && tag !== 'I') {
    throw new InputError(
      `The third column is ${quoted(label)}, not B- or I- with a title. The token is kept, as no mention.`,
    );
  }
  const wikipediaId = /^[BI]-(\d+)$/.exec(page)?.[1];
  return {
    tag,
    label: name,
    fields: () => ({ title: normaliseTitle(name), extra: wikipediaId ? { wikipediaId } : undefined }),
  };
}
