import type { Matrix } from '../../weights/weights.ts';

const MOMENTUM = 0.9;
const MEMORY = 0.99;

/** An input that hardly varies is treated as if it varied this much. */
const LEAST_DEVIATION = 0.25;

/** The mean and standard deviation of each input of a layer. */
export interface Spread {
  means: Float32Array;
  deviations: Float32Array;
}

/** `tables` hold rows of `width` numbers. */
export function spreadOf(tables: readonly Float32Array[], width: number): Spread {
  const sums = new Float64Array(width);
  const squares = new Float64Array(width);
  let rows = 0;
  for (const table of tables) {
    for (let at = 0; at < table.length; at += width, rows++) {
      for (let i = 0; i < width; i++) {
        sums[i] += table[at + i];
        squares[i] += table[at + i] ** 2;
      }
    }
  }
  const means = Float32Array.from(sums, (sum) => sum / Math.max(1, rows));
  const variances = Float32Array.from(squares, (sum, i) => sum / Math.max(1, rows) - means[i] ** 2);
  return {
    means,
    deviations: variances.map((variance) => Math.sqrt(Math.max(variance, LEAST_DEVIATION ** 2))),
  };
}

/**
 * Adam. A layer with a spread moves as it would if its inputs were standardised, which takes far fewer
 * epochs, while its weights still apply to the inputs as they are.
 */
export class Adam {
  private readonly moments = new Map<string, [mean: Float32Array, square: Float32Array]>();
  private steps = 0;

  constructor(
    private readonly matrices: Record<string, Matrix>,
    private readonly spreads: Record<string, Spread>,
  ) {
    for (const [name, { values }] of Object.entries(matrices)) {
      this.moments.set(name, [new Float32Array(values.length), new Float32Array(values.length)]);
    }
  }

  /** Uses `gradients` up. */
  step(gradients: Record<string, Float32Array>, rate: number, decay: number): void {
    this.steps++;
    const layers = Object.entries(this.spreads);
    for (const [name, spread] of layers) centre(gradients[name], gradients[`${name}Bias`], spread);
    for (const name of this.moments.keys()) this.turnIntoMoves(name, gradients[name], decay);
    for (const [name, spread] of layers) rescale(gradients[name], gradients[`${name}Bias`], spread);
    for (const [name, { values }] of Object.entries(this.matrices)) {
      const moves = gradients[name];
      for (let i = 0; i < values.length; i++) values[i] -= rate * moves[i];
    }
  }

  private turnIntoMoves(name: string, gradient: Float32Array, decay: number): void {
    const [mean, square] = this.moments.get(name) as [Float32Array, Float32Array];
    const { values } = this.matrices[name];
    const correction = Math.sqrt(1 - MEMORY ** this.steps) / (1 - MOMENTUM ** this.steps);
    const shrink = name.endsWith('Bias') ? 0 : decay;
    for (let i = 0; i < gradient.length; i++) {
      mean[i] += (1 - MOMENTUM) * (gradient[i] - mean[i]);
      square[i] += (1 - MEMORY) * (gradient[i] * gradient[i] - square[i]);
      gradient[i] = (correction * mean[i]) / (Math.sqrt(square[i]) + 1e-7) + shrink * values[i];
    }
  }
}

/** Turns a layer's gradient into that for centred inputs. */
function centre(gradient: Float32Array, bias: Float32Array, { means }: Spread): void {
  for (let i = 0, at = 0; i < means.length; i++) {
    for (let j = 0; j < bias.length; j++) gradient[at++] -= means[i] * bias[j];
  }
}

/** Turns a move of the standardised layer into one of the layer as it is stored. */
function rescale(moves: Float32Array, bias: Float32Array, { means, deviations }: Spread): void {
  for (let i = 0, at = 0; i < means.length; i++) {
    for (let j = 0; j < bias.length; j++, at++) {
      moves[at] /= deviations[i];
      bias[j] -= means[i] * moves[at];
    }
  }
}
