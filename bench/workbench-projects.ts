import type { DocumentRecord } from '../src/formats/document.ts';
import type { Span } from '../src/text/span.ts';

const BETWEEN = '\n\n';

function spansOf({ mentions = [] }: DocumentRecord, shift = 0): Span[] {
  return mentions.map(({ start, end }) => ({ start: start + shift, end: end + shift }));
}

/** The corpus's texts, end to end and round again, until `isEnough`. Links are left out. */
function joined(
  corpus: readonly DocumentRecord[],
  isEnough: (length: number, mentions: number) => boolean,
): [string, Span[]] {
  const texts: string[] = [];
  const spans: Span[] = [];
  for (let i = 0, length = 0; !isEnough(length, spans.length); i++) {
    const record = corpus[i % corpus.length];
    texts.push(record.text);
    spans.push(...spansOf(record, length));
    length += [...record.text].length + BETWEEN.length;
  }
  return [texts.join(BETWEEN), spans];
}

export function documentOf(
  corpus: readonly DocumentRecord[],
  count: number,
  characters: number,
): DocumentRecord {
  const [text, spans] = joined(corpus, (length, mentions) => length >= characters && mentions >= count);
  const mentions = Array.from({ length: count }, (_, i) => spans[Math.floor((i * spans.length) / count)]);
  return { id: `${count} mentions`, text, mentions };
}

/** Each project opens on its first document, and has another to turn to. */
export const PROJECTS: Record<string, (corpus: readonly DocumentRecord[]) => DocumentRecord[]> = {
  '50 mentions': (corpus) => [documentOf(corpus, 50, 0), ...copies(corpus, 1)],
  '1 MB, 10,000 mentions': (corpus) => [documentOf(corpus, 10_000, 1_000_000), ...copies(corpus, 1)],
  '5,000 documents': (corpus) => [documentOf(corpus, 50, 0), ...copies(corpus, 4999)],
};

export function copies(corpus: readonly DocumentRecord[], count: number): DocumentRecord[] {
  return Array.from({ length: count }, (_, i) => {
    const record = corpus[i % corpus.length];
    return { id: `Document ${i + 2}`, text: record.text, mentions: spansOf(record) };
  });
}
