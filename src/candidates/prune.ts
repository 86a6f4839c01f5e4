import { softmax } from '../vectors/softmax.ts';
import { type Ranker, scoreRows } from '../weights/ranker.ts';
import type { Knowledge } from './knowledge.ts';
import { OPTION_FEATURES, optionRows } from './option-features.ts';
import { bareRecord, type Profile, profileOf } from './profile.ts';
import { failIfMissing, type Option, type Retrieval } from './retrieve.ts';
import type { Scope } from './scope.ts';

/** Past the first few, a candidate this unlikely is worth neither its shard nor the models' time. */
const LEAST_BELIEF = 0.002;
const ALWAYS_KEPT = 3;
/** Stands for an entity outside the packs. */
const UNKNOWN_ID = -1;
const WIDTH = OPTION_FEATURES.length;

export interface Kept {
  profile: Profile;
  /** The pruner's probability. */
  belief: number;
  /** Its `OPTION_FEATURES`. */
  row: Float32Array;
}

/** Keeps each name's likeliest options, and reads their entities. With no pruner, the prior chooses. */
export async function prune(
  knowledge: Knowledge,
  scope: Scope,
  retrievals: readonly Retrieval[],
  { pruner, slots }: { pruner?: Ranker; slots: number },
): Promise<void> {
  const { rows, starts } = optionRows(scope, retrievals);
  const scores = pruner && scoreRows(pruner, rows, starts[retrievals.length]);
  const pending = retrievals.map((retrieval, list) => {
    const { options, name, failed } = retrieval;
    if (name.fixed && !failed && options.length === 0) {
      const entity = { namespace: name.fixed.namespace, id: name.fixed.id, title: name.fixed.id };
      const profile = profileOf(UNKNOWN_ID, entity, bareRecord(entity.title), knowledge.words);
      retrieval.kept = [{ profile, belief: 1, row: new Float32Array(WIDTH) }];
      return undefined;
    }
    const first = starts[list];
    const beliefs = options.map(({ found }) => found.prior);
    if (scores) softmax(scores, first, options.length, beliefs);
    const chosen = likeliest(options, beliefs, slots);
    return Promise.all(chosen.map((at) => knowledge.profile(options[at].found.entity))).then(
      (profiles) => {
        retrieval.kept = chosen.map((at, place) => ({
          profile: profiles[place],
          belief: beliefs[at],
          row: rows.subarray((first + at) * WIDTH, (first + at + 1) * WIDTH),
        }));
      },
      (error: unknown) => failIfMissing(retrieval, error),
    );
  });
  await Promise.all(pending);
}

/** The places of the options to keep: those that are forced, and then by belief. */
function likeliest(options: readonly Option[], beliefs: readonly number[], slots: number): number[] {
  const merit = (at: number): number => beliefs[at] + (options[at].forced ? 2 : 0);
  const best: number[] = [];
  for (let at = 0; at < options.length; at++) {
    let place = best.length;
    while (place > 0 && merit(best[place - 1]) < merit(at)) place--;
    if (place < ALWAYS_KEPT || merit(at) >= LEAST_BELIEF) best.splice(place, 0, at);
  }
  return best.filter((at, place) => place < slots && (place < ALWAYS_KEPT || merit(at) >= LEAST_BELIEF));
}
