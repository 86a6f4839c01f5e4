import { type Form, formOf } from './forms.ts';

/** A text's tokens, marks included, with `MARGIN` boundaries before and after them. */
export interface Tokens<T extends Form = Form> {
  forms: T[];
  starts: number[];
  ends: number[];
  /** The tokens that follow a single line break. */
  lineStarts: number[];
}

/** Lets a reader look two tokens either way with no bounds check. */
export const MARGIN = 2;

const TOKEN = new RegExp(
  [
    /(?:https?:\/\/|www\.)[^\s<>"()[\]]+/u,
    /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]+)+/u,
    /\p{L}(?:\.\p{L}(?![\p{L}\p{N}])){1,8}\.?/u,
    /\d{1,20}(?:[.,:]\d{1,20}){1,4}(?![\p{L}\p{N}])/u,
    /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]*(?:['’](?![sS](?![\p{L}\p{N}]))[\p{L}\p{M}]+)*(?:\.(?:com|net|org|js|io)\b|(?<=\p{L})[+#]{1,2}(?![\p{L}\p{N}]))?/u,
    /['’][sS](?![\p{L}\p{N}'’])/u,
    /.\p{M}*/u,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'suy',
);
const BLANK = /[\s\p{Cf}]/u;
const JOINERS = '-‐‑–&/.';
const MOST_FORMS = 200_000;

/**
 * Cuts text into tokens. Space around a mark matters only to joiners, so that "Corp ." and "Corp."
 * read alike. Each spelling is described once, and its tokens share the description.
 */
export class Scanner<T extends Form> {
  readonly known = new Map<string, T>();

  constructor(
    private readonly describe: (form: Form) => T,
    private readonly capacity = MOST_FORMS,
  ) {}

  scan(text: string): Tokens<T> {
    const tokens: Tokens<T> = { forms: [], starts: [], ends: [], lineStarts: [] };
    for (let i = 0; i < MARGIN; i++) this.push(tokens, '', 0, 0);
    let breaks = 0;
    let spaced = true;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      if (isBlank(code)) {
        if (code === 10 || (code === 13 && text.charCodeAt(at + 1) !== 10)) breaks++;
        else if (code === 9 || code === 12 || code === 0x2029) breaks += 2;
        spaced = true;
        at++;
        continue;
      }
      if (breaks > 1) this.push(tokens, '', at, at);
      else if (breaks === 1) tokens.lineStarts.push(tokens.forms.length);
      const end = tokenEnd(text, at);
      const token = text.slice(at, end);
      const joins = !spaced && end === at + 1 && JOINERS.includes(token) && startsWord(text.charCodeAt(end));
      this.push(tokens, joins ? ` ${token}` : token, at, end);
      breaks = 0;
      spaced = false;
      at = end;
    }
    for (let i = 0; i < MARGIN; i++) this.push(tokens, '', text.length, text.length);
    return tokens;
  }

  private push(tokens: Tokens<T>, spelling: string, start: number, end: number): void {
    tokens.forms.push(this.known.get(spelling) ?? this.learn(spelling));
    tokens.starts.push(start);
    tokens.ends.push(end);
  }

  private learn(slice: string): T {
    if (this.known.size >= this.capacity) this.known.clear();
    // A slice would keep the whole text that it was cut from alive.
    const spelling = ` ${slice}`.slice(1);
    const form = this.describe(formOf(spelling));
    this.known.set(spelling, form);
    return form;
  }
}

function isBlank(code: number): boolean {
  return code <= 32 || (code > 127 && BLANK.test(String.fromCharCode(code)));
}

function isAsciiLetter(code: number): boolean {
  return ((code | 32) - 97) >>> 0 < 26;
}

function startsWord(code: number): boolean {
  return isAsciiLetter(code) || (code >= 48 && code <= 57) || (code >= 0xc0 && code < 0x2000);
}

function tokenEnd(text: string, start: number): number {
  // Most tokens are plain letters before a space or comma, and need no pattern.
  let end = start;
  while (end < text.length && isAsciiLetter(text.charCodeAt(end))) end++;
  if (end > start && (text.charCodeAt(end) === 32 || text.charCodeAt(end) === 44)) return end;
  TOKEN.lastIndex = start;
  TOKEN.test(text);
  return TOKEN.lastIndex;
}
