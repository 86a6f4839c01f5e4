import { defineKernel, type Table } from './kernel.ts';
import { padded } from './layout.ts';
import type { Pass } from './pass.ts';

const ADJACENT_WORDS = 4;

const CONTEXT_SUMS = defineKernel({
  name: 'FusedContextSums',
  quads: true,
  code: () => `
    fn compute(index: i32) {
      var sum = vec4f();
      for (var w = 0; w < CONTEXT_WORDS; w++) {
        sum += wordVectors(context(index / QUADS * CONTEXT_WORDS + w), index % QUADS);
      }
      result[index] = sum;
    }`,
});

const DOCUMENT_SUMS = defineKernel({
  name: 'FusedDocumentSums',
  quads: true,
  code: () => `
    fn compute(index: i32) {
      var sum = vec4f();
      for (var m = documentStarts(index / QUADS); m < documentStarts(index / QUADS + 1); m++) {
        sum += near[m * QUADS + index % QUADS];
      }
      result[index] = sum;
    }`,
});

/** A thread writes one of a mention's vectors. */
const SURROUNDINGS = defineKernel({
  name: 'FusedSurroundings',
  code: () => `
    fn valueOf(mention: i32, part: i32, i: i32) -> f32 {
      if (part < ADJACENT) { return wordVectors(adjacent(mention * ADJACENT + part), i / 4)[i % 4]; }
      if (part == ADJACENT) { return mentionVectors(mention, i / 4)[i % 4]; }
      if (part == ADJACENT + 1) { return near[mention * NEAR_WIDTH + i]; }
      return topics[documentOf(mention) * TOPICS_WIDTH + i];
    }

    fn compute(index: i32) {
      let mention = index / PARTS;
      let part = index % PARTS;
      var scale = 1.0;
      if (part > ADJACENT) {
        var squares = 0.0;
        for (var i = 0; i < DIM; i++) { let value = valueOf(mention, part, i); squares += value * value; }
        scale = select(0.0, inverseSqrt(squares), squares > 0.0);
      }
      for (var i = 0; i < DIM; i++) { result[mention * WIDTH + part * DIM + i] = scale * valueOf(mention, part, i); }
      for (var i = PARTS * DIM; part == 0 && i < WIDTH; i++) { result[mention * WIDTH + i] = 0.0; }
    }`,
});

/** Gives [mentions, width]: the vectors of the words beside a mention, its own, its context's and its document's. */
export function surroundings(pass: Pass, width: number): Table {
  const { dim } = pass.batch;
  const sums = (rows: number) => ({ rows, width: padded(dim), threads: (rows * padded(dim)) / 4 });
  const near = pass.run(CONTEXT_SUMS, sums(pass.mentions));
  const topics = pass.run(DOCUMENT_SUMS, { inputs: { near }, ...sums(pass.documents) });
  return pass.run(SURROUNDINGS, {
    inputs: { near, topics },
    rows: pass.mentions,
    width: padded(width),
    threads: (pass.mentions * width) / dim,
    constants: { PARTS: width / dim, ADJACENT: ADJACENT_WORDS },
  });
}
