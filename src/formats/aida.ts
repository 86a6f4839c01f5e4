import { InputError } from '../input-error.ts';
import { normaliseTitle } from '../text/titles.ts';
import { quoted } from '../text/wording.ts';
import { compact, type DocumentRecord, fieldsOrNone, hasAnswer, isSuggestion } from './document.ts';
import type { Draft, DraftMention } from './draft.ts';
import { parseIdentifier } from './identifiers.ts';
import { flattened, oneLine, type Placed, placed, soleIri, trimmed } from './placed.ts';
import type { Source } from './source.ts';
import { readTokenRows, type TokenRow } from './token-rows.ts';
import { sentences, type Token } from './tokenise.ts';
import type { WriteContext, Writer } from './writer.ts';

const NIL = '--NME--';
/** In an eighth column, past those that other readers look at. */
const SUGGESTED = 'suggested by ';
/** A full stop after a word of two letters or more that is no title, and before a capital. */
const SENTENCE_END = /(?:[!?]|(?<!\b(?:\p{L}|Mrs?|Ms|Dr|St|Prof|Gen|Sen|Rev|Mt|Jr|vs))\.)$/u;

export function read(source: Source): AsyncGenerator<Draft> {
  return readTokenRows(source, {
    idIn(line) {
      if (line.startsWith('-DOCSTART- -X-')) {
        throw new InputError('This is CoNLL-2003 with entity types, not AIDA-CoNLL with links.');
      }
      return /^-DOCSTART-\s*\((.*)\)$/s.exec(line)?.[1];
    },
    row: readRow,
  });
}

function readRow([, tag, words, name, ...others]: string[]): TokenRow {
  if (!tag || tag === 'O') return {};
  if (tag === 'B' || tag === 'I') return { tag, label: words, fields: () => readLink(name, others) };
  throw new InputError(`The second column is ${quoted(tag)}, not B or I. The token is kept, as no mention.`);
}

/** After the YAGO name come a URL, a page id and a Freebase id, though editions differ in which they have. */
function readLink(yagoName: string | undefined, others: string[]): Partial<DraftMention> {
  const by = others.find((cell) => cell.startsWith(SUGGESTED))?.slice(SUGGESTED.length);
  const decided = by === undefined ? undefined : ({ by, how: 'model' } as const);
  if (yagoName === NIL) return { title: null, decided };
  const name = yagoName?.replace(/\\u([\da-f]{4})/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  const linked = parseIdentifier(others[0] ?? '');
  const wikipediaId = others.find((cell) => /^\d+$/.test(cell));
  const freebaseId = others.find((cell) => cell.startsWith('/m/'));
  return {
    title: name && name !== linked?.qid ? normaliseTitle(name) : undefined,
    ...linked,
    decided,
    extra: fieldsOrNone(compact({ wikipediaId, freebaseId })),
  };
}

function yagoName({ title, qid = '' }: Placed): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return (title ?? qid).replaceAll(' ', '_').replace(/[^ -~]|\\/g, escapeUnit);
}

function linkColumns(mention: Placed, context: WriteContext): string {
  const link = mention.title === null ? [NIL, ''] : [yagoName(mention), soleIri(mention, context)];
  const mark = isSuggestion(mention) ? SUGGESTED + oneLine(mention.decided?.by ?? '') : '';
  return [oneLine(mention.words), ...link, '', '', mark].join('\t').trimEnd();
}

function writeDocument(document: DocumentRecord, context: WriteContext): string {
  const { text } = document;
  const { losses } = context;
  const all = placed(document);
  const answered = all.filter(hasAnswer);
  losses.add('undecided', all.length - answered.length);
  const mentions = flattened(trimmed(answered, losses), losses);
  const columns = new Map(mentions.map((mention) => [mention, linkColumns(mention, context)]));
  const wordOf = ({ from, to }: Token): string => text.slice(from, to);
  const row = (token: Token): string => {
    const [mention] = token.mentions;
    if (!mention) return `${wordOf(token)}\n`;
    return `${wordOf(token)}\t${token.from === mention.from ? 'B' : 'I'}\t${columns.get(mention)}\n`;
  };
  const endsAt = (last: Token, next: Token): boolean =>
    last.to < next.from &&
    last.to - last.from === 1 &&
    SENTENCE_END.test(text.slice(Math.max(0, last.to - 6), last.to)) &&
    /^["“]?\p{Lu}/u.test(text.slice(next.from, next.from + 3));
  const groups = sentences(text, mentions, endsAt);
  if (groups.map((tokens) => tokens.map(wordOf).join(' ')).join('\n') !== text) losses.add('spacing');
  const id = oneLine(document.id);
  if (id !== document.id) losses.add('renamed');
  return `-DOCSTART- (${id})\n${groups.map((tokens) => `${tokens.map(row).join('')}\n`).join('')}`;
}

export function writer(context: WriteContext): Writer {
  return { document: (document) => writeDocument(document, context) };
}
