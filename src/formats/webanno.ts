import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { quoted } from '../text/wording.ts';
import { type DocumentRecord, fieldsOrNone, isSuggestion } from './document.ts';
import { type Draft, type DraftMention, linkIn } from './draft.ts';
import { percentDecode } from './identifiers.ts';
import { stemOf } from './input-file.ts';
import { UniqueNames } from './names.ts';
import { type Placed, placed, soleIri, trimmed } from './placed.ts';
import type { Line, Source } from './source.ts';
import { sentences, type Token } from './tokenise.ts';
import type { WriteContext, Writer } from './writer.ts';

const HEADER =
  '#FORMAT=WebAnno TSV 3.3\n#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value\n\n';
const LINK_FEATURE = /^(?:identifier|identity|link|iri|uri|url|qid|kb_?id|entity_?id|wiki\w*|dbpedia)$/i;
const TYPE_FEATURE = /^(?:value|entity|type|label|category)$/i;
/** Ends the `value` of a model's link: a feature of its own would have to be set up in every project. */
const SUGGESTED = '(suggested)';
const ESCAPES: Record<string, string> = { '\t': 't', '\n': 'n', '\r': 'r', '\f': 'f', '\b': 'b' };
const UNESCAPES = new Map(Object.entries(ESCAPES).map(([raw, letter]) => [letter, raw]));

const escapeOne = (raw: string): string => `\\${ESCAPES[raw] ?? raw}`;
const escapeText = (text: string): string => text.replace(/[\\\t\r\f\b]/g, escapeOne);
const escapeValue = (value: string): string => value.replace(/[\\[\]|_;*\t\n\r]|->/g, escapeOne);
const unescaped = (text: string): string => text.replace(/\\(.)/gs, (_, next) => UNESCAPES.get(next) ?? next);

interface Layer {
  name: string;
  features: string[];
  /** Its first column. */
  column: number;
}

/** The span layer with a feature for links, or else the named entities, or else a custom one. */
function chooseLayer(header: Line[], source: Source): Layer | undefined {
  const declared = header.filter(({ text }) => text.startsWith('#T_'));
  let column = 3;
  const layers = declared.map(({ text }) => {
    const [name, ...features] = text.trim().slice(6).split('|').filter(Boolean);
    column += Math.max(features.length, 1);
    return {
      name,
      features,
      column: column - Math.max(features.length, 1),
      isSpan: text.startsWith('#T_SP='),
    };
  });
  const spans = layers.filter(({ isSpan }) => isSpan);
  const layer =
    spans.find(({ features }) => features.some((feature) => LINK_FEATURE.test(feature))) ??
    spans.find(({ name }) => /NamedEntity$/.test(name)) ??
    spans.find(({ name }) => /\.custom\./.test(name));
  const others = layers.filter((other) => other !== layer).map(({ name }) => name?.replace(/.*\./, ''));
  if (others.length > 0) source.warn(declared[0].line, `Other layers are left out: ${others.join(', ')}.`);
  return layer;
}

/** The stacked values of a cell, by their `[N]`. A value with none belongs to this row alone. */
function valuesIn(cell: string, line: number): [key: string, value: string | undefined][] {
  if (cell === '_') return [];
  return (cell.match(/(?:\\.|[^|\\])+/gs) ?? []).map((part, index) => {
    const [, value = part, id] = /^((?:\\.|[^\\])*?)\[(\d+)\]$/s.exec(part) ?? [];
    return [id ?? `${line}.${index}`, value === '*' ? undefined : unescaped(value)];
  });
}

interface Annotation {
  start: number;
  end: number;
  line: number;
  features: Map<string, string>;
}

/** Lays sentences out at their offsets, and gathers the chosen layer's annotations over the rows. */
class Body {
  text = '';
  readonly annotations = new Map<string, Annotation>();
  private unplaced: string[] = [];
  private sentence = { start: 0, text: '' };

  constructor(private readonly layer: Layer | undefined) {}

  addLine({ line, text }: Line): void {
    if (text.startsWith('#Text=')) this.unplaced.push(unescaped(text.slice(6)));
    else if (text.trim() && !text.startsWith('#')) this.addRow(text.split('\t'), line);
  }

  private addRow(cells: string[], line: number): void {
    const [, start, end] = /^(\d+)-(\d+)$/.exec(cells[1] ?? '')?.map(Number) ?? [];
    if (start === undefined)
      throw new InputError('A row is a number, offsets and a token, with tabs between. Left out.');
    if (this.unplaced.length > 0) this.placeSentence(start);
    const found = this.sentence.text.slice(start - this.sentence.start, end - this.sentence.start);
    if (found !== cells[2] && found !== unescaped(cells[2] ?? '')) {
      throw new InputError(
        `The text has ${quoted(found)} at ${cells[1]}, not ${quoted(cells[2] ?? '')}. Row left out.`,
      );
    }
    if (!this.layer) return;
    const { features, column } = this.layer;
    for (const [index, feature] of (features.length > 0 ? features : ['']).entries()) {
      for (const [key, value] of valuesIn(cells[column + index]?.trim() ?? '_', line)) {
        const annotation = this.annotations.get(key) ?? { start, end, line, features: new Map() };
        annotation.start = Math.min(start, annotation.start);
        annotation.end = Math.max(end, annotation.end);
        this.annotations.set(key, annotation);
        if (value !== undefined) annotation.features.set(feature, value);
      }
    }
  }

  /** What lay between two sentences is not in the file. Line breaks take its place. */
  private placeSentence(start: number): void {
    checkLimit('documentCharacters', start);
    this.sentence = { start: Math.max(start, this.text.length), text: this.unplaced.splice(0).join('\n') };
    this.text += '\n'.repeat(this.sentence.start - this.text.length) + this.sentence.text;
  }
}

function mentionOf({ start, end, line, features }: Annotation, source: Source): DraftMention {
  const take = (pattern: RegExp): string | undefined => {
    const [name = '', value] = [...features].find(([feature]) => pattern.test(feature)) ?? [];
    features.delete(name);
    return value;
  };
  const link = linkIn(take(LINK_FEATURE), source, line);
  const value = take(TYPE_FEATURE);
  const isModels = value?.endsWith(SUGGESTED);
  return {
    start,
    end,
    line,
    ...link,
    type: (isModels ? value?.slice(0, -SUGGESTED.length).trimEnd() : value) || undefined,
    decided: isModels ? { by: 'model', how: 'model' } : undefined,
    extra: fieldsOrNone({ ...Object.fromEntries(features), ...link.extra }),
  };
}

export async function* read(source: Source): AsyncGenerator<Draft> {
  const header: Line[] = [];
  let body: Body | undefined;
  for await (const batch of source.lineBatches()) {
    for (const line of batch) {
      if (line.text.startsWith('#Text=')) body ??= new Body(chooseLayer(header, source));
      if (body) source.attempt(line.line, () => body?.addLine(line));
      else header.push(line);
    }
  }
  if (!header.some(({ text }) => text.trim().startsWith('#FORMAT=WebAnno TSV 3'))) {
    throw new InputError('The first line is not "#FORMAT=WebAnno TSV 3".');
  }
  const mentions = Array.from(body?.annotations.values() ?? [], (annotation) =>
    mentionOf(annotation, source),
  );
  yield { id: percentDecode(stemOf(source.file)), text: body?.text ?? '', mentions, unit: 'utf-16' };
}

function featuresOf(mention: Placed, context: WriteContext): string[] {
  const value = [mention.type, isSuggestion(mention) && SUGGESTED].filter(Boolean).join(' ');
  return [soleIri(mention, context), value].map((feature) => (feature ? escapeValue(feature) : '*'));
}

/** A line of the text is a sentence, so that its line breaks come back as they were. */
function writeDocument(document: DocumentRecord, context: WriteContext): string {
  const { text } = document;
  const mentions = trimmed(placed(document), context.losses);
  const features = new Map(
    mentions.map((mention, i) => [mention, { id: i + 1, values: featuresOf(mention, context) }]),
  );
  const cell = ({ from, to, mentions: stack }: Token, column: number): string => {
    if (stack.length === 0) return '_';
    const isAlone = stack.length === 1 && stack[0].from === from && stack[0].to === to;
    const values = stack
      .map((mention) => features.get(mention))
      .map((one) => `${one?.values[column]}${isAlone ? '' : `[${one?.id}]`}`);
    return values.join('|');
  };
  let rebuilt = '';
  const blocks = sentences(text, mentions).map((tokens, s) => {
    const sentence = text.slice(tokens[0].from, tokens[tokens.length - 1].to);
    rebuilt += '\n'.repeat(tokens[0].from - rebuilt.length) + sentence;
    const lines = sentence.split('\n').map((line) => `#Text=${escapeText(line)}\n`);
    const rows = tokens.map((token, t) => {
      const word = escapeValue(text.slice(token.from, token.to));
      return `${s + 1}-${t + 1}\t${token.from}-${token.to}\t${word}\t${cell(token, 0)}\t${cell(token, 1)}\t\n`;
    });
    return `\n${lines.join('')}${rows.join('')}`;
  });
  if (rebuilt !== text) context.losses.add('spacing');
  return HEADER + (blocks.join('') || '\n');
}

export function writer(context: WriteContext): Writer {
  const names = new UniqueNames(context.losses);
  return {
    document: (document) => [
      { name: `${names.takeForFile(document.id)}.tsv`, text: writeDocument(document, context) },
    ],
  };
}
