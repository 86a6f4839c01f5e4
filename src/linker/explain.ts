import type { Prepared } from '../candidates/assemble.ts';
import { type Batch, CONTEXT_WORDS } from '../candidates/batch.ts';
import type { ByModel } from '../models/models.ts';
import { softmax } from '../models/scalars.ts';
import type { Trace } from '../models/trace.ts';
import { edgesOf } from './explain-edges.ts';
import type { ExplainedCandidate, ExplainedMention, ExplainOptions, Explanation } from './explanation.ts';
import type { Engine } from './linker.ts';
import { predictionOf } from './prediction.ts';
import { type LinkRequest, MODEL_NAMES, type ModelName } from './types.ts';

/** Links one text with every model, and gives what each did on the way. */
export async function explain(
  engine: Engine,
  request: LinkRequest,
  { slots, timed, ...switches }: ExplainOptions = {},
): Promise<Explanation> {
  const started = performance.now();
  const prepared = await engine.prepare([request], { slots });
  const candidates = performance.now() - started;
  const { batch } = prepared;
  const trace: Trace = {};
  const probabilities = await engine.models.predict(batch, MODEL_NAMES, { switches, trace });
  const { ncel, factorGraph } = trace as Required<Trace>;

  const times = byModel(() => 0);
  for (const model of timed ? MODEL_NAMES : []) {
    const before = performance.now();
    await engine.models.predict(batch, [model], { switches });
    times[model] = performance.now() - before;
  }
  return {
    mentions: prepared.mentions.map((_, m) =>
      explainMention(prepared, m, probabilities, { ncel, factorGraph }),
    ),
    edges: edgesOf(batch, ncel, factorGraph),
    edgeKinds: ncel.edgeKinds,
    templates: factorGraph.templates.map(({ name, pair }) => ({ name, pair })),
    moves: factorGraph.moves,
    short: factorGraph.short[0] === 1,
    slots: batch.slots,
    windows: { ncel: ncel.window, factorGraph: factorGraph.window },
    backend: engine.backend.name,
    milliseconds: timed ? { candidates, ...times } : undefined,
  };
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
