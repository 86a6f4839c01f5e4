import { InputError } from '../input-error.ts';
import { bytesOf, Columns, packColumns } from '../pack/columns.ts';

export interface Matrix {
  rows: number;
  columns: number;
  /** Row after row. */
  values: Float32Array;
}

/** A trained model, with what is needed to rebuild it and to feed it. */
export interface Weights<Settings> {
  settings: Settings;
  /** The names of its input features, in order. */
  features: string[];
  matrices: Record<string, Matrix>;
}

interface Header<Settings> extends Omit<Weights<Settings>, 'matrices'> {
  shapes: [name: string, rows: number, columns: number][];
}

/** A JSON header, then one column of 32-bit floats a matrix. */
export function encodeWeights<Settings>({ settings, features, matrices }: Weights<Settings>): Uint8Array {
  const entries = Object.entries(matrices);
  const header: Header<Settings> = {
    settings,
    features,
    shapes: entries.map(([name, { rows, columns }]) => [name, rows, columns]),
  };
  const values = entries.map(([, matrix]) => bytesOf(matrix.values));
  return packColumns([new TextEncoder().encode(JSON.stringify(header)), ...values]);
}

export function decodeWeights<Settings>(bytes: Uint8Array): Weights<Settings> {
  const file = new Columns(bytes);
  const { settings, features, shapes }: Header<Settings> = JSON.parse(file.text(0));
  const matrices = Object.fromEntries(
    shapes.map(([name, rows, columns], i) => [
      name,
      { rows, columns, values: new Float32Array(file.buffer(i + 1)) },
    ]),
  );
  return { settings, features, matrices };
}

/** Where each feature that a model was trained with stands among those that the engine computes. */
export function featureColumns(trained: readonly string[], computed: readonly string[]): Int32Array {
  return Int32Array.from(trained, (name) => {
    const column = computed.indexOf(name);
    if (column >= 0) return column;
    throw new InputError(
      `The pack's weights need an unknown feature, "${name}". Run "referent train --fresh" on it.`,
    );
  });
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}
