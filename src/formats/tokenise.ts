import type { Placed } from './placed.ts';

/** Offsets are UTF-16. */
export interface Token {
  from: number;
  to: number;
  /** The mentions that cover it. */
  mentions: Placed[];
}

/** A dotted abbreviation, a possessive, a word or number with its inner marks, or a run of one other sign. */
const TOKEN =
  /(?:\p{L}\.){2,}|['’]s(?![\p{L}\p{N}])|[\p{L}\p{N}\p{M}]+(?:(?:[-./&]|[,:](?=\d)|['’](?!s\b))[\p{L}\p{N}\p{M}]+)*|(\S)(?:\1|\p{M}|\u200d\S)*/gu;

/** Tokens for the formats that have a row for each, cut wherever a mention starts or ends. */
function* tokens(text: string, mentions: readonly Placed[]): Generator<Token> {
  const cuts = mentions.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b);
  let cut = 0;
  let next = 0;
  let open: Placed[] = [];
  for (const { index, 0: whole } of text.matchAll(TOKEN)) {
    for (let from = index, to = from; from < index + whole.length; from = to) {
      while (cuts[cut] <= from) cut++;
      to = Math.min(cuts[cut] ?? text.length, index + whole.length);
      open = open.filter((mention) => mention.to > from);
      while (mentions[next]?.from <= from) open.push(mentions[next++]);
      yield { from, to, mentions: open };
    }
  }
}

/** Groups tokens into sentences. One ends at a line break or where `endsAt` says, but never inside a mention. */
export function sentences(
  text: string,
  mentions: readonly Placed[],
  endsAt: (last: Token, next: Token) => boolean = () => false,
): Token[][] {
  const found: Token[][] = [];
  let last: Token | undefined;
  for (const token of tokens(text, mentions)) {
    const isInside = token.mentions.some(({ from }) => from < token.from);
    if (!last || (!isInside && (/[\r\n]/.test(text.slice(last.to, token.from)) || endsAt(last, token)))) {
      found.push([]);
    }
    found[found.length - 1].push(token);
    last = token;
  }
  return found;
}
