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
    /(?:https?:\/\/|www\.|HTTPS?:\/\/|WWW\.)[^\s<>"()[\]]+/u,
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

/**
 * Cuts text into tokens. Space around a mark matters only to joiners, so that "Corp ." and "Corp."
 * read alike. Each spelling is described once, and its tokens share the description.
 */
export class Scanner<T extends Form> {
  /** By a hash of the spelling, so that a known token is found with no string cut from the text. */
  private readonly spellings: string[];
  private readonly forms: T[];
  private readonly boundary: T;

  /** @param size How many spellings it remembers, as a power of two. One may push another out. */
  constructor(
    private readonly describe: (form: Form, spelling: string) => T,
    private readonly size = 1 << 17,
  ) {
    this.spellings = new Array(size).fill('');
    this.boundary = describe(formOf(''), '');
    this.forms = new Array(size).fill(this.boundary);
  }

  scan(text: string): Tokens<T> {
    const tokens: Tokens<T> = { forms: [], starts: [], ends: [], lineStarts: [] };
    for (let i = 0; i < MARGIN; i++) push(tokens, this.boundary, 0, 0);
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
      if (breaks > 1) push(tokens, this.boundary, at, at);
      else if (breaks === 1) tokens.lineStarts.push(tokens.forms.length);
      const end = tokenEnd(text, at);
      const joins = !spaced && end === at + 1 && startsWord(text, end) && JOINERS.includes(text[at]);
      push(tokens, joins ? this.formAt(` ${text[at]}`, 0, 2) : this.formAt(text, at, end), at, end);
      breaks = 0;
      spaced = false;
      at = end;
    }
    for (let i = 0; i < MARGIN; i++) push(tokens, this.boundary, text.length, text.length);
    return tokens;
  }

  private formAt(text: string, start: number, end: number): T {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
    // A spelling has two places, and a new one takes the first that is free, or else the second.
    let slot = (hash ^ (hash >>> 15)) & (this.size - 1);
    if (spells(this.spellings[slot], text, start, end)) return this.forms[slot];
    if (this.spellings[slot]) slot ^= 1;
    if (spells(this.spellings[slot], text, start, end)) return this.forms[slot];
    // A plain slice would keep the whole text that it was cut from alive.
    const spelling = ` ${text.slice(start, end)}`.slice(1);
    this.spellings[slot] = spelling;
    this.forms[slot] = this.describe(formOf(spelling), spelling);
    return this.forms[slot];
  }
}

function push<T extends Form>(tokens: Tokens<T>, form: T, start: number, end: number): void {
  tokens.forms.push(form);
  tokens.starts.push(start);
  tokens.ends.push(end);
}

function spells(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let at = start; at < end; at++)
    if (spelling.charCodeAt(at - start) !== text.charCodeAt(at)) return false;
  return true;
}

function isBlank(code: number): boolean {
  return code <= 32 || (code > 127 && BLANK.test(String.fromCharCode(code)));
}

function isAsciiLetter(code: number): boolean {
  return ((code | 32) - 97) >>> 0 < 26;
}

function startsWord(text: string, at: number): boolean {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return isAsciiLetter(code) || (code >= 48 && code <= 57) || (code >= 0xc0 && code < 0x2000);
}

function tokenEnd(text: string, start: number): number {
  // Most tokens are plain letters before a space or comma, and need no pattern.
  let end = start;
  while (end < text.length && isAsciiLetter(text.charCodeAt(end))) end++;
  const next = end < text.length ? text.charCodeAt(end) : 32;
  if (end > start && (next === 32 || next === 44)) return end;
  if (end === start && (next === 44 || next === 46) && text[start + 1] === ' ') return start + 1;
  TOKEN.lastIndex = start;
  TOKEN.test(text);
  return TOKEN.lastIndex;
}
