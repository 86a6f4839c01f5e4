import type { Reach } from '../relations.ts';

export interface NcelSettings extends Reach {
  /** Units in the encoder's two layers. The second is the width of a node's state. */
  hidden: number;
  state: number;
  /** The paper's T. */
  convolutions: number;
  /**
   * `paper` reads the paper's scalar features alone, and averages states over cosine edges. `belief` weighs
   * each neighbour by its current probability, has four kinds of edge, and lets a mention believe in none
   * of its candidates.
   */
  messages: 'paper' | 'belief';
  /** The paper's ablations switch these off, one at a time. */
  global: boolean;
  attention: boolean;
  embeddings: boolean;
}

const SHIPPED: NcelSettings = {
  window: 4,
  hidden: 64,
  state: 16,
  convolutions: 2,
  threshold: 0.3,
  messages: 'belief',
  global: true,
  attention: true,
  embeddings: true,
};

export const NCEL_SETTINGS = {
  shipped: SHIPPED,
  local: { ...SHIPPED, global: false },
  'no-attention': { ...SHIPPED, attention: false },
  'no-embeddings': { ...SHIPPED, embeddings: false },
  paper: {
    ...SHIPPED,
    window: 3,
    hidden: 2000,
    state: 1,
    convolutions: 3,
    threshold: 0.6,
    messages: 'paper',
  },
} satisfies Record<string, NcelSettings>;

export type NcelVariant = keyof typeof NCEL_SETTINGS;
