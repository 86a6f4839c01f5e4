import type { Prepared } from '../candidates/assemble.ts';
import { type Batch, CONTEXT_WORDS } from '../candidates/batch.ts';
import type { ByModel } from '../models/models.ts';
import type { Trace } from '../models/trace.ts';
import { softmax } from '../vectors/softmax.ts';
import { edgesOf } from './explain-edges.ts';
import type { ExplainedCandidate, ExplainedMention, ExplainOptions, Explanation } from './explanation.ts';
import type { Engine } from './linker.ts';
import { predictionOf } from './prediction.ts';
import { type LinkRequest, MODEL_NAMES, type ModelName } from './types.ts';

const TIMING = { runs: 5, milliseconds: 40 };

/** Links one text with every model, and gives what each did on the way. */
export async function explain(
  engine: Engine,
  request: LinkRequest,
  { slots, timed, ...switches }: ExplainOptions = {},
): Promise<Explanation> {
  const prepare = (): Promise<Prepared> => engine.prepare([request], { slots });
  const prepared = await prepare();
  const { batch } = prepared;
  const trace: Trace = {};
  const probabilities = await engine.models.predict(batch, MODEL_NAMES, { switches, trace });
  const { ncel, factorGraph } = trace as Required<Trace>;

  const milliseconds = timed ? { candidates: await fastest(prepare), ...byModel(() => 0) } : undefined;
  if (milliseconds) {
    for (const model of MODEL_NAMES) {
      milliseconds[model] = await fastest(() => engine.models.predict(batch, [model], { switches }));
    }
  }
  return {
    mentions: prepared.mentions.map((_, m) =>
      explainMention(prepared, m, probabilities, { ncel, factorGraph }),
    ),
    edges: edgesOf(batch, ncel, factorGraph),
    edgeKinds: ncel.edgeKinds,
    templates: factorGraph.templates.map(({ name, part, pair }) => ({ name, part, pair })),
    moves: factorGraph.moves,
    short: factorGraph.short[0] === 1,
    slots: batch.slots,
    windows: { ncel: ncel.window, factorGraph: factorGraph.window },
    backend: engine.backend.name,
    milliseconds,
  };
}

/** One timing of a short text is mostly noise, so it is repeated for as long as nobody would notice. */
async function fastest(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  const deadline = performance.now() + TIMING.milliseconds;
  do {
    const before = performance.now();
    await work();
    times.push(performance.now() - before);
  } while (times.length < TIMING.runs && performance.now() < deadline);
  return Math.min(...times);
}

function byModel<T>(of: (model: ModelName) => T): Record<ModelName, T> {
  return Object.fromEntries(MODEL_NAMES.map((model) => [model, of(model)])) as Record<ModelName, T>;
}

function explainMention(
  { batch, mentions }: Prepared,
  m: number,
  probabilities: ByModel,
  { ncel, factorGraph }: Required<Trace>,
): ExplainedMention {
  const mention = mentions[m];
  const { start, end, index, failed, fixed } = mention;
  const width = batch.slots + 1;
  const rows = byModel((model) =>
    (probabilities[model] as Float32Array).subarray(m * width, (m + 1) * width),
  );
  const words = mention.context.flatMap((word, at) =>
    word ? [{ start: word.start, end: word.end, at }] : [],
  );
  const stages = ncel.stages.map((scores) => sharesOf(batch, m, scores));
  const candidates = mention.candidates.map((entity, slot): ExplainedCandidate => {
    const node = m * batch.slots + slot;
    return {
      ...entity,
      probabilities: byModel((model) => (fixed ? 1 : rows[model][slot])),
      attention: words.map(({ at }) => ncel.attention[node * CONTEXT_WORDS + at]),
      stages: stages.map((shares) => shares[slot]),
      contributions: factorGraph.templates.map(({ contributions }) => contributions[node]),
      score: factorGraph.scores[node],
    };
  });
  return {
    start,
    end,
    index,
    failed,
    candidates,
    predictions: byModel((model) => predictionOf(mention, rows[model])),
    context: words.map(({ start, end }) => ({ start, end })),
    firstSlot: factorGraph.start[m],
  };
}

function sharesOf({ slots, counts }: Batch, m: number, scores: Float32Array): Float32Array {
  const shares = new Float32Array(counts[m]);
  softmax(scores, m * slots, counts[m], shares);
  return shares;
}
