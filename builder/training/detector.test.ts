import { describe, expect, it } from 'vitest';
import { loadDetector } from '../../src/mentions/detector.ts';
import { encodeGazetteer } from '../../src/mentions/gazetteer.ts';
import { bestTags, OUTSIDE, PREDECESSORS, TAGS } from '../../src/mentions/tags.ts';
import { seededRandom } from '../../src/random.ts';
import { trainDetector } from './detector.ts';
import { excerpt, fragment, restyled } from './detector-copies.ts';
import { marginals } from './detector-crf.ts';

describe('the chain, against a list of all its paths', () => {
  const random = seededRandom(1);
  const open = Uint8Array.of(0, 1, 1, 1, 0, 1, 1, 0);
  const transitions = Int8Array.from({ length: TAGS * TAGS }, () => 6 * random() - 3);
  const scores = Float32Array.from({ length: open.length * TAGS }, (_, at) => {
    if (at % TAGS === OUTSIDE) return 0;
    return open[Math.floor(at / TAGS)] ? 6 * random() - 2 : Number.NEGATIVE_INFINITY;
  });
  let paths = [{ tags: [OUTSIDE], score: 0 }];
  for (let at = 1; at < open.length; at++) {
    paths = paths.flatMap(({ tags, score }) =>
      [...PREDECESSORS.keys()]
        .filter((tag) => PREDECESSORS[tag].includes(tags[at - 1]))
        .map((tag) => ({
          tags: [...tags, tag],
          score: score + scores[at * TAGS + tag] + transitions[tags[at - 1] * TAGS + tag],
        })),
    );
  }
  const mass = (some) => some.reduce((sum, { score }) => sum + Math.exp(score), 0);

  it('finds the best one', () => {
    expect([...bestTags(scores, transitions, open)]).toEqual(
      paths.reduce((a, b) => (b.score > a.score ? b : a)).tags,
    );
  });

  it("gives each tag's probability", () => {
    marginals(scores, Float32Array.from(transitions)).tags.forEach((probability, cell) => {
      const through = paths.filter(({ tags }) => tags[Math.floor(cell / TAGS)] === cell % TAGS);
      expect(probability).toBeCloseTo(mass(through) / mass(paths), 5);
    });
  });
});

it('keeps labels on their names in every style', () => {
  const text =
    'Straße rules hold in Upper Tarnish. They were written by Adaline Quill, who left.\nSo did Osei.';
  const spans = ['Upper Tarnish', 'Adaline Quill', 'Osei'].map((name) => ({
    start: text.indexOf(name),
    end: text.indexOf(name) + name.length,
  }));
  const random = seededRandom(2);
  for (let i = 0; i < 200; i++) {
    const copy = restyled([(same) => same, excerpt, fragment][i % 3]({ text, spans }, random), random);
    expect(copy.spans.length).toBeGreaterThan(0);
    for (const { start, end } of copy.spans) {
      expect(copy.text.slice(start, end)).toMatch(/^(?:up.er\sta.nish|ad.line\squ.ll|osei)$/i);
    }
  }
});

it('learns to find names that it has never seen, and not the capitals that its labels leave out', () => {
  const random = seededRandom(3);
  const name = () =>
    Array.from({ length: 6 }, (_, i) => String.fromCharCode((i ? 97 : 65) + 26 * random())).join('');
  const documents = Array.from({ length: 40 }, (_, id) => ({
    id: String(id),
    text: `The ship ${name()} ${name()} took Cargo to ${name()} today.`,
    mentions: [
      { start: 9, end: 22 },
      { start: 37, end: 43 },
    ],
  }));
  const gazetteer = encodeGazetteer(new Map());
  const pack = {
    core: (part) => (part === 'gazetteer' ? gazetteer : undefined),
    words: { row: () => 0 },
  };
  const weights = trainDetector(pack, [documents]);
  const found = loadDetector([{ ...pack, weights: () => weights }]).detect(
    'The ship Ada Quill took Cargo to Tarn today.',
  );
  expect(found).toEqual([
    { start: 9, end: 18 },
    { start: 33, end: 37 },
  ]);
});
