import type { DocumentRecord } from '../src/formats/document.ts';
import type { Engine } from '../src/linker/linker.ts';
import type { LinkRequest } from '../src/linker/types.ts';
import { type Ncel, ncelScores } from '../src/models/ncel/ncel.ts';
import { softmax } from '../src/vectors/softmax.ts';
import type { Table } from './accuracy-page.ts';
import { EXAMPLE } from './accuracy-published.ts';

const NAMES = [...new Set(EXAMPLE.map(([name]) => name))];

/** The sentence of section 5.5 by itself. It is the one of aida-testa whose mentions are these three names. */
function exampleSentence(documents: readonly DocumentRecord[]): Required<LinkRequest> {
  for (const { text, mentions = [] } of documents) {
    const names = mentions.map(({ start, end }) => text.slice(start, end));
    const first = names.findIndex((_, i) => NAMES.every((name, j) => names[i + j] === name));
    if (first < 0) continue;
    const three = mentions.slice(first, first + NAMES.length);
    const from = three[0].start;
    return {
      text: text.slice(from, text.indexOf('.', three[2].end) + 1),
      mentions: three.map(({ start, end }) => ({ start: start - from, end: end - from })),
    };
  }
  throw new Error('The example of NCEL’s paper is not in aida-testa.');
}

/** `local` is NCEL-local. Its figures are a plain softmax, as the paper's are; the others are calibrated. */
export async function exampleTable(
  engine: Engine,
  documents: readonly DocumentRecord[],
  local: Ncel,
): Promise<Table> {
  const { batch, mentions } = await engine.prepare([exampleSentence(documents)]);
  const models = ['ncel', 'factor-graph', 'combined'] as const;
  const predicted = await engine.models.predict(batch, models);
  const localScores = await ncelScores(local, batch);
  const rows = EXAMPLE.map(([name, title, ...published]) => {
    const m = NAMES.indexOf(name);
    const slot = mentions[m].candidates.findIndex((candidate) => candidate.title === title);
    const alone = new Float32Array(batch.slots);
    softmax(localScores, m * batch.slots, batch.counts[m], alone);
    const ours = [...models.map((model) => predicted[model]?.[m * (batch.slots + 1) + slot]), alone[slot]];
    const cells = ours.map((probability) => (slot < 0 ? 'not offered' : String(probability?.toFixed(2))));
    return [`${name} → ${title}`, ...cells, ...[0, 1].map((i) => published[i]?.toFixed(2) ?? '')];
  });
  return [['Link', ...models, 'NCEL-local', 'The paper’s NCEL', 'The paper’s NCEL-local'], ...rows];
}
