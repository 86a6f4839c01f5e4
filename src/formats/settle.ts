import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { Offsets } from '../text/offsets.ts';
import type { Span } from '../text/span.ts';
import { quoted } from '../text/wording.ts';
import { compact, type DocumentRecord, type MentionRecord } from './document.ts';
import type { Draft, DraftMention } from './draft.ts';
import type { Source } from './source.ts';
import { OFFSET_UNITS, type OffsetUnit, type Ruler, rulerFor, type Unit } from './units.ts';

type Numbered = DraftMention & Span;
type Reporter = Pick<Source, 'error' | 'warn'>;

const OF_DRAFTS = ['start', 'end', 'quote', 'line'];
/** A span whose quote stands this near, and only once, is moved there. */
const NEAR = 8;
const INSIDE_WORD = /^[\p{L}\p{N}][\p{L}\p{N}]$|^.[\p{M}\u200d]$/su;
const UNCLEAR_UNIT =
  'The offsets give different spans in UTF-16 units, code points and graphemes, and the file does not say ' +
  'which it counts. Choose the offset unit (--offsets). Document left out.';

/** Checks a draft's spans against its text and converts them to code points. Every change is reported. */
export function settle(draft: Draft, id: string, reporter: Reporter, offsets?: OffsetUnit): DocumentRecord {
  const { text, numericId, finished, extra } = draft;
  checkLimit('documentCharacters', text.length);
  checkLimit('documentMentions', draft.mentions?.length ?? 0);
  const mentions = draft.mentions && settleMentions(draft, id, reporter, offsets);
  return compact({ id, numericId, text, mentions, finished, extra });
}

function settleMentions(draft: Draft, id: string, reporter: Reporter, unit?: OffsetUnit): MentionRecord[] {
  const { text } = draft;
  const mentions = (draft.mentions ?? []).map((one) =>
    isNumbered(one) ? one : { ...one, start: asNumber(one.start), end: asNumber(one.end) },
  );
  const offsets = new Offsets(text);
  const ruler = chooseRuler(draft, mentions.filter(isNumbered), unit);
  const settled: MentionRecord[] = [];
  for (const mention of mentions) {
    const { span, fault } = place(mention, text, ruler);
    if (span) settled.push(recordOf(mention, offsets.spanToCodePoints(span)));
    if (!fault) continue;
    const { start, end, line = draft.line } = mention;
    const what = `Span ${JSON.stringify(start) ?? '?'}–${JSON.stringify(end) ?? '?'} of ${quoted(id)} ${fault}.`;
    if (span) reporter.warn(line, `${what} Moved to those words, close by.`);
    else reporter.error(line, `${what} Span left out.`);
  }
  return settled;
}

/** Builds the mention in one pass, since copying with spreads takes most of a large file's time. */
function recordOf(mention: DraftMention, { start, end }: Span): MentionRecord {
  const record: MentionRecord & Record<string, unknown> = { start, end };
  for (const name in mention) {
    const value = mention[name as keyof DraftMention];
    if (value !== undefined && !OF_DRAFTS.includes(name)) record[name] = value;
  }
  return record;
}

function asNumber(offset: unknown): unknown {
  return typeof offset === 'string' && /^\s*\d+\s*$/.test(offset) ? Number(offset) : offset;
}

function isNumbered(mention: DraftMention): mention is Numbered {
  return Number.isInteger(mention.start) && Number.isInteger(mention.end);
}

function measure({ start, end }: Span, ruler: Ruler): Span {
  return { start: ruler(start), end: ruler(end) };
}

/** The span in UTF-16 units. A fault with a span was mended. */
function place(mention: DraftMention, text: string, ruler: Ruler): { span?: Span; fault?: string } {
  if (!isNumbered(mention)) return { fault: 'needs whole numbers as its start and end' };
  const span = measure(mention, ruler);
  const fault = faultOf(span, mention.quote, text);
  return fault ? { fault, span: findNearby(span, mention.quote, text) } : { span };
}

function faultOf({ start, end }: Span, quote: string | undefined, text: string): string | undefined {
  if (end <= start) return 'does not end after it starts';
  if (start < 0 || end > text.length) return 'lies outside the text';
  if (splitsPair(text, start) || splitsPair(text, end)) return 'cuts a character in two';
  const words = text.slice(start, end);
  if (quote === undefined || words === quote || loosely(words) === loosely(quote)) return undefined;
  return `covers ${quoted(words)}, not ${quoted(quote)}`;
}

function splitsPair(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

/** A quote may have a line break as a space or a written-out "\n", compose accents, or unescape "&amp;". */
function loosely(words: string): string {
  return words
    .replaceAll('&amp;', '&')
    .replace(/(?:\s|\\n)+/g, ' ')
    .normalize();
}

function findNearby({ start }: Span, quote: string | undefined, text: string): Span | undefined {
  if (!quote?.trim()) return undefined;
  if (text.startsWith(quote, start) && start >= 0) return { start, end: start + quote.length };
  const from = Math.max(0, start - NEAR);
  const around = text.slice(from, Math.max(0, start + quote.length + NEAR));
  const at = around.indexOf(quote);
  if (at < 0 || at !== around.lastIndexOf(quote)) return undefined;
  return { start: from + at, end: from + at + quote.length };
}

/** Takes the unit that most quotes fit. Where several do equally well, the format's own wins. */
function chooseRuler({ text, unit = 'code-points' }: Draft, spans: Numbered[], chosen?: OffsetUnit): Ruler {
  if (unit === 'unknown') return chosen ? rulerFor(text, chosen) : rulerByWords(text, spans);
  const own = rulerFor(text, unit === 'code-points' ? (chosen ?? unit) : unit);
  const withQuotes = spans.filter(({ quote }) => quote !== undefined);
  const misfits = (ruler: Ruler): number =>
    withQuotes.filter((span) => faultOf(measure(span, ruler), span.quote, text)).length;
  if (misfits(own) === 0) return own;
  const others: Unit[] = ['code-points', 'utf-16', 'crlf-as-one'];
  return fewest([own, ...others.map((other) => rulerFor(text, other))], misfits)[0];
}

/** With no quotes to go by, a unit is ruled out by spans that it puts outside the text or off its words. */
function rulerByWords(text: string, spans: Numbered[]): Ruler {
  const isOffWords = (span: Span): boolean =>
    !!faultOf(span, undefined, text) ||
    /\s/.test(text[span.start] + text[span.end - 1]) ||
    [span.start, span.end].some((at) => at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1)));
  const misfits = (ruler: Ruler): number => spans.filter((span) => isOffWords(measure(span, ruler))).length;
  const rulers = OFFSET_UNITS.map((unit) => rulerFor(text, unit));
  const agree = ([first, ...others]: Ruler[]): boolean =>
    others.every((other) =>
      spans.every(({ start, end }) => other(start) === first(start) && other(end) === first(end)),
    );
  if (agree(rulers)) return rulers[0];
  const best = fewest(rulers, misfits);
  if (misfits(best[0]) === 0 && agree(best)) return best[0];
  throw new InputError(UNCLEAR_UNIT);
}

function fewest(rulers: Ruler[], misfits: (ruler: Ruler) => number): Ruler[] {
  const counts = rulers.map(misfits);
  return rulers.filter((_, i) => counts[i] === Math.min(...counts));
}
