import { featureIndex } from '../../candidates/features.ts';
import { nodeFeatures } from '../../compute/kernels/attention.ts';
import { beliefs, bySlot, windowMeans } from '../../compute/kernels/beliefs.ts';
import { convolution } from '../../compute/kernels/convolution.ts';
import { dense, type Layer, layerOf } from '../../compute/kernels/dense.ts';
import type { Device, Table } from '../../compute/kernels/kernel.ts';
import { type Pass, resident } from '../../compute/kernels/pass.ts';
import { featureColumns, type Matrix, zeros } from '../../weights/weights.ts';
import type { Fused } from '../fused.ts';
import { FEATURE_NAMES } from '../scalars.ts';
import type { Ncel } from './ncel.ts';

/** `ncelForward` with belief messages, from the batch on. Layers whose outputs it adds are one layer here. */
export function fuseNcel(device: Device, { settings, features, matrices }: Ncel): Fused {
  const columns = resident(
    device,
    Float32Array.from(featureColumns(features, FEATURE_NAMES)),
    features.length,
  );
  /** Each list names the layers that read one input, in the order of its columns. */
  const layer = (...inputs: string[][]): Layer => {
    const present = inputs.map((names) => names.flatMap((name) => matrices[name] ?? []));
    const bias = inputs.flat().flatMap((name) => matrices[`${name}Bias`] ?? [])[0];
    const stacked = present.filter((parts) => parts.length > 0).map(above);
    return layerOf(device, stacked, present[0][0].columns, bias?.values);
  };
  /** The decoder's score, and the message if there is one. */
  const head = (message: string): Layer => {
    const [weights, bias] = ['', 'Bias'].map((suffix) =>
      beside(['decoder', message].flatMap((name) => matrices[name + suffix] ?? [])),
    );
    return layerOf(device, [weights.values], weights.columns, bias.values);
  };
  const encoder = layer(['encoder']);
  const state = layer(['state']);
  const steps = Array.from({ length: settings.convolutions }, (_, t) => ({
    head: head(`message${t}`),
    ofMention: layer([`rivals${t}`], [`window${t}`]),
    ofNode: layer([`convolution${t}`], [`belief${t}`, `support${t}`, `heard${t}`]),
    update: layer([`update${t}`]),
  }));
  const decoder = head(`message${settings.convolutions - 1}`);
  const { global, window } = settings;

  function encode(pass: Pass): Table {
    const width = matrices.encoder.rows;
    const inputs = nodeFeatures(pass, columns, { ...settings, width, window: global ? window : 0 });
    const hidden = dense(pass, pass.nodes, [inputs], encoder, { relu: true });
    return dense(pass, pass.nodes, [hidden], state, { relu: true });
  }

  return (pass, band) => {
    const { nodes, mentions } = pass;
    const graph = matrices.message0 && { band: band(), window, message: matrices.message0.columns };
    let states = encode(pass);
    for (const step of steps) {
      const heads = dense(pass, nodes, [states], step.head);
      const expected = beliefs(pass, states, heads, featureIndex('fixed'));
      const around = graph ? [windowMeans(pass, expected, window)] : [];
      const plusMention = dense(pass, mentions, [expected, ...around], step.ofMention);
      const heard = convolution(pass, heads, expected, graph);
      const sums = dense(pass, nodes, [states, heard], step.ofNode, { plusMention, relu: true });
      states = dense(pass, nodes, [sums], step.update, { plus: states });
    }
    return bySlot(pass, dense(pass, nodes, [states], decoder));
  };
}

function above(parts: Matrix[]): Float32Array {
  return Float32Array.from(parts.flatMap(({ values }) => [...values]));
}

function beside(parts: Matrix[]): Matrix {
  const joined = zeros(
    parts[0].rows,
    parts.reduce((sum, { columns }) => sum + columns, 0),
  );
  for (let row = 0, at = 0; row < joined.rows; row++) {
    for (const { values, columns } of parts) {
      joined.values.set(values.subarray(row * columns, (row + 1) * columns), at);
      at += columns;
    }
  }
  return joined;
}
