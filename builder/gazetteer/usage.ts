import { remember } from '../../src/maps.ts';
import { type Form, hasCapital, hashKey, isWord, Shape } from '../../src/mentions/forms.ts';
import { CONTINUES, matchPhrases, Role } from '../../src/mentions/gazetteer.ts';
import { MARGIN, Scanner, type Tokens } from '../../src/mentions/scanner.ts';
import type { Span } from '../../src/text/span.ts';
import { assignClasses, Contexts } from './classes.ts';

/** How the corpus writes one word or phrase. */
export class Usage {
  uses = 0;
  /** Uses in capitals, and before a full stop that does not end the line. */
  upper = 0;
  stopped = 0;
  /** Uses in prose at which a capital is a choice, and those of them that have one. */
  midSentence = 0;
  capitalised = 0;
  /** Uses in prose that has links, and those of them that are a whole link. */
  linkable = 0;
  linked = 0;
  /** A word's capitalised uses, by `Role`. */
  roles?: number[];
  contexts?: Contexts;
}

interface CountedForm extends Form {
  usage: Usage;
  contexts: Contexts;
}

/** A line, and for each of its tokens the first and last token of the link that holds it (or 0). */
interface LinkedLine {
  forms: CountedForm[];
  firsts: Int32Array;
  lasts: Int32Array;
  linkable: boolean;
}

/** Counts the uses of every word, and of the phrases that it is given. */
export class UsageCounter {
  /** The hashes of the first two words of each longer phrase. */
  readonly openings = new Set<number>();
  private readonly words = new Map<number, Usage>();
  /** Of what is no word: each mark, and each shape of number. */
  private readonly otherContexts = new Map<string, Contexts>();
  private readonly phrases: Usage[] = [new Usage()];
  /** By hash: twice the index in `phrases`, plus `CONTINUES`. */
  private readonly entries = new Map<number, number>();
  private readonly scanner = new Scanner((form) => this.counted(form), 1 << 21);

  constructor(keys: string[]) {
    for (const key of keys) {
      const words = key.split(' ');
      if (words.length > 1) this.entries.set(hashKey(key), 2 * (this.phrases.push(new Usage()) - 1));
      if (words.length > 2) this.openings.add(hashKey(`${words[0]} ${words[1]}`));
    }
    for (const hash of this.openings) this.entries.set(hash, (this.entries.get(hash) ?? 0) | CONTINUES);
  }

  add(text: string, links: Span[], prose: boolean): void {
    const line = linkedLine(this.scanner.scan(text), links);
    const { forms } = line;
    const countPhrase = (first: number, last: number, entry: number): void =>
      countInProse(this.phrases[entry >> 1], line, first, last);
    for (let at = MARGIN; at < forms.length - MARGIN; at++) {
      if (prose)
        forms[at].contexts.add(forms[at - 1].contexts, forms[at + 1].contexts, hasCapital(forms[at]));
      if (!isWord(forms[at])) continue;
      countWord(line, at);
      if (!prose) continue;
      countInProse(forms[at].usage, line, at, at);
      matchPhrases(forms, at, this, countPhrase);
    }
  }

  get(hash: number): number {
    return this.entries.get(hash) ?? 0;
  }

  /** Once all of the text has been added. */
  assignClasses(): void {
    const words = Array.from(this.words.values(), ({ contexts }) => contexts as Contexts);
    assignClasses([...words, ...this.otherContexts.values()]);
  }

  usageOf(hash: number): Usage {
    return this.words.get(hash) ?? this.phrases[this.get(hash) >> 1];
  }

  commonestWords(count: number): [hash: number, usage: Usage][] {
    const repeated = Array.from(this.words).filter(([, usage]) => usage.uses > 1);
    return repeated.sort((a, b) => b[1].uses - a[1].uses).slice(0, count);
  }

  private counted(form: Form): CountedForm {
    const { key, shape, hash, power } = form;
    if (shape >= Shape.year) {
      const kind = isWord(form) ? String(shape) : key;
      const contexts = remember(this.otherContexts, kind, () => new Contexts());
      return { key, shape, hash, power, usage: new Usage(), contexts };
    }
    const usage = remember(this.words, hash, () => new Usage());
    usage.contexts ??= new Contexts();
    return { key, shape, hash, power, usage, contexts: usage.contexts };
  }
}

function linkedLine({ forms, starts, ends }: Tokens<CountedForm>, links: Span[]): LinkedLine {
  const firsts = new Int32Array(forms.length);
  const lasts = new Int32Array(forms.length);
  let at = MARGIN;
  for (const { start, end } of links) {
    while (at < forms.length - MARGIN && starts[at] < start) at++;
    const first = at;
    while (at < forms.length - MARGIN && ends[at] <= end) at++;
    const last = forms[at - 1].key === '.' ? at - 2 : at - 1;
    firsts.fill(first, first, at);
    lasts.fill(last, first, at);
  }
  return { forms, firsts, lasts, linkable: links.length > 0 };
}

function isMidSentence(forms: Form[], at: number): boolean {
  return isWord(forms[at - 1]) || forms[at - 1].key === ',' || forms[at - 1].shape === Shape.possessive;
}

function countWord(line: LinkedLine, at: number): void {
  const { forms, firsts } = line;
  const { usage, shape } = forms[at];
  usage.uses++;
  if (shape === Shape.upper) usage.upper++;
  if (forms[at + 1].key === '.' && forms[at + 2].shape !== Shape.boundary) usage.stopped++;
  if (!hasCapital(forms[at]) || !(firsts[at] || isMidSentence(forms, at))) return;
  usage.roles ??= [0, 0, 0, 0, 0, 0, 0];
  usage.roles[roleAt(line, at)]++;
}

function roleAt({ forms, firsts, lasts }: LinkedLine, at: number): number {
  const next = forms[at + 1].key === '.' && forms[at].key.length <= 4 ? at + 2 : at + 1;
  const endsName = !firsts[at] || lasts[at] === at;
  if (endsName && firsts[next] && hasCapital(forms[next])) return Role.before;
  if (!firsts[at]) return Role.apart;
  if (firsts[at] === at) return endsName ? Role.whole : Role.first;
  return endsName ? Role.last : Role.middle;
}

function countInProse(usage: Usage, line: LinkedLine, first: number, last: number): void {
  const { forms } = line;
  if (line.linkable) {
    usage.linkable++;
    if (line.firsts[first] === first && line.lasts[first] === last) usage.linked++;
  }
  if (first === last && !isMidSentence(forms, first)) return;
  usage.midSentence++;
  if (forms[first].shape !== Shape.lower && forms[last].shape !== Shape.lower) usage.capitalised++;
}
