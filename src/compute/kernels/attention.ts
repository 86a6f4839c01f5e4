import { defineKernel, type Table, unrolled } from './kernel.ts';
import { padded } from './layout.ts';
import type { Pass } from './pass.ts';

const NODE_FEATURES = defineKernel({
  name: 'FusedNodeFeatures',
  code: ({ QUADS }) => `
    fn putQuad(at: i32, k: i32, quad: vec4f) {
      ${unrolled(4, (i) => `if (DIM % 4 == 0 || 4 * k + ${i} < DIM) { result[at + 4 * k + ${i}] = quad[${i}]; }`)}
    }

    fn putEmbeddings(start: i32, node: i32, mention: i32) {
      let entity = entityOf(node);
      ${unrolled(QUADS, (k) => `let own${k} = entityVectors(entity, ${k}); var attended${k} = vec4f();`)}
      for (var w = 0; w < CONTEXT_WORDS; w++) {
        let row = context(mention * CONTEXT_WORDS + w);
        if (row == 0) { continue; }
        var products = vec4f();
        ${unrolled(QUADS, (k) => `let word${k} = wordVectors(row, ${k}); products += own${k} * word${k};`)}
        // The shares need not add up to 1, since their sum is scaled to unit length.
        let share = select(1.0, max(0.0, dot(products, vec4f(1.0))), ATTENDS == 1);
        ${unrolled(QUADS, (k) => `attended${k} += share * word${k};`)}
      }
      var sums = vec3f();
      ${unrolled(
        QUADS,
        (k) => `
          let sense${k} = senseVectors(entity, ${k});
          sums += attended${k} * mat3x4f(own${k}, sense${k}, attended${k});
          putQuad(start + 2, ${k}, own${k});
          putQuad(start + 2 + DIM, ${k}, sense${k});`,
      )}
      let scale = select(0.0, inverseSqrt(sums.z), sums.z > 0.0);
      result[start] = sums.x * scale;
      result[start + 1] = sums.y * scale;
      for (var w = 0; w < 2 * WINDOW; w++) {
        let other = mention - WINDOW + w + i32(w >= WINDOW);
        var products = vec4f();
        if (other >= documentStart(mention) && other < documentEnd(mention)) {
          ${unrolled(QUADS, (k) => `products += own${k} * mentionVectors(other, ${k});`)}
        }
        result[start + 2 + 2 * DIM + w] = dot(products, vec4f(1.0));
      }
    }

    fn compute(node: i32) {
      let mention = mentionOf(node);
      let place = mention * SLOTS + node - firstNode(mention);
      for (var i = 1; i < 4; i++) { result[(node + 1) * WIDTH - i] = 0.0; }
      for (var i = 0; i < COLUMNS_WIDTH; i++) {
        result[node * WIDTH + i] = features(place * FEATURES + i32(columns[i]));
      }
      if (EMBEDDINGS == 1) { putEmbeddings(node * WIDTH + COLUMNS_WIDTH, node, mention); }
    }`,
});

export interface FeatureSettings {
  /** The width of a node's features. */
  width: number;
  embeddings: boolean;
  attention: boolean;
  /** Mentions on each side whose words the entity is compared with. */
  window: number;
}

/**
 * Gives NCEL's [nodes, features] in one dispatch: it gathers the scalar features in `columns` and the
 * vectors, attends to the context, and compares the entity with the neighbouring names.
 */
export function nodeFeatures(pass: Pass, columns: Table, settings: FeatureSettings): Table {
  const { width, embeddings, attention, window } = settings;
  return pass.run(NODE_FEATURES, {
    inputs: { columns },
    rows: pass.nodes,
    width: padded(width),
    constants: { EMBEDDINGS: Number(embeddings), ATTENDS: Number(attention), WINDOW: window },
  });
}
