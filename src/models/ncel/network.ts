import * as tf from '@tensorflow/tfjs-core';
import { type SparseTensor, sparseProduct } from '../../compute/sparse.ts';
import { dense, type Parameters } from '../tensors.ts';
import { inputWidth } from './features.ts';
import type { NcelTensors } from './inputs.ts';
import type { NcelSettings } from './settings.ts';
import { edgeKinds } from './sub-graph.ts';

/** Numbers that a node sends along an edge, beside its probability. */
const MESSAGE_WIDTH = 4;

/** The weight of an edge against the self edge, as in the code that the paper's authors released. */
const PAPER_EDGE_WEIGHT = 0.1;

export interface Layer {
  inputs: number;
  outputs: number;
  /** Of layers whose outputs are added together, only one needs a bias. */
  bias: boolean;
}

/** Training passes some activations through dropout. */
export type Noise = (activations: tf.Tensor) => tf.Tensor;

export function ncelLayers(settings: NcelSettings, scalars: number, dim: number): Record<string, Layer> {
  const { hidden, state } = settings;
  const kinds = edgeKinds(settings).length;
  const layers: Record<string, Layer> = {};
  const add = (name: string, inputs: number, outputs: number, bias = true): void => {
    layers[name] = { inputs, outputs, bias };
  };
  add('encoder', inputWidth(settings, scalars, dim), hidden);
  add('state', hidden, state);
  add('decoder', state, 1);
  for (let t = 0; t < settings.convolutions; t++) {
    add(`convolution${t}`, state, state, false);
    if (settings.messages === 'paper') continue;
    add(`belief${t}`, 1, state, false);
    add(`rivals${t}`, state, state);
    add(`update${t}`, state, state, false);
    if (!settings.global) continue;
    add(`message${t}`, state, MESSAGE_WIDTH);
    add(`support${t}`, kinds, state, false);
    add(`heard${t}`, kinds * MESSAGE_WIDTH, state, false);
    add(`window${t}`, state, state, false);
  }
  return layers;
}

/**
 * Section 4.2. Gives the decoder's [mentions, slots + 1] scores after the encoder and after each
 * convolution, ready for a softmax.
 */
export function ncelForward(
  settings: NcelSettings,
  parameters: Parameters,
  inputs: NcelTensors,
  noise: Noise = (activations) => activations,
): tf.Tensor[] {
  const decode = (states: tf.Tensor): tf.Tensor => {
    const scores = sparseProduct(inputs.toSlots, dense(states, parameters, 'decoder'));
    return tf.add(tf.reshape(scores, inputs.offsets.shape), inputs.offsets);
  };
  const hidden = noise(tf.relu(dense(inputs.features, parameters, 'encoder')));
  let states = tf.relu(dense(hidden, parameters, 'state'));
  const stages = [decode(states)];
  for (let t = 0; t < settings.convolutions; t++) {
    const layer = (name: string, rows: tf.Tensor): tf.Tensor => dense(rows, parameters, `${name}${t}`);
    const change =
      settings.messages === 'paper'
        ? paperConvolution(layer, inputs, states)
        : beliefConvolution(layer, inputs, states, stages[t]);
    states = tf.add(states, change);
    stages.push(decode(states));
  }
  return stages;
}

/**
 * The sub-graph convolution. Each node sends its `values` [nodes, width] along its edges, with the given
 * `strengths` [nodes, 1]. For each row of `edges`, gives the strength that arrives and the sum of the values,
 * both normalised by that strength and the self edge's 1.
 */
export function convolve(edges: SparseTensor, strengths: tf.Tensor, values: tf.Tensor): tf.Tensor[] {
  const support = sparseProduct(edges, strengths);
  const total = tf.add(support, 1);
  return [tf.div(support, total), tf.div(sparseProduct(edges, tf.mul(values, strengths)), total)];
}

type ApplyLayer = (name: string, rows: tf.Tensor) => tf.Tensor;

/** σ(Ã h W) */
function paperConvolution(layer: ApplyLayer, { edges }: NcelTensors, states: tf.Tensor): tf.Tensor {
  if (!edges) return tf.relu(layer('convolution', states));
  const [support, heard] = convolve(edges, tf.fill([states.shape[0], 1], PAPER_EDGE_WEIGHT), states);
  return tf.relu(layer('convolution', tf.add(tf.mul(states, tf.sub(1, support)), heard)));
}

/**
 * A node hears from the likely candidates that it is related to. It also sees the expected state of its own
 * mention, which holds its rivals, and of the window, which tells what kind of thing is named around it.
 */
function beliefConvolution(
  layer: ApplyLayer,
  inputs: NcelTensors,
  states: tf.Tensor,
  scores: tf.Tensor,
): tf.Tensor {
  const beliefs = sparseProduct(inputs.fromSlots, tf.reshape(tf.softmax(scores), [-1, 1]));
  const expected = sparseProduct(inputs.toMentions, tf.mul(states, beliefs));
  const ofNode = [layer('convolution', states), layer('belief', beliefs)];
  let ofMention = layer('rivals', expected);
  if (inputs.edges && inputs.window) {
    const [support, heard] = convolve(inputs.edges, beliefs, layer('message', states)).map((byKind) =>
      tf.reshape(byKind, [states.shape[0], -1]),
    );
    ofNode.push(layer('support', support), layer('heard', heard));
    ofMention = tf.add(ofMention, layer('window', sparseProduct(inputs.window, expected)));
  }
  const sum = ofNode.reduce((a, b) => tf.add(a, b), sparseProduct(inputs.fromMentions, ofMention));
  return layer('update', tf.relu(sum));
}
