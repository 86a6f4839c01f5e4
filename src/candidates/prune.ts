import { type Ranker, scoreRows } from '../models/ranker.ts';
import type { Knowledge } from './knowledge.ts';
import { OPTION_FEATURES, optionRows } from './option-features.ts';
import { bareRecord, type Profile, profileOf } from './profile.ts';
import { orFailed, type Retrieval } from './retrieve.ts';
import type { Scope } from './scope.ts';

/** Past the first few, a candidate this unlikely is worth neither its shard nor the models' time. */
const LEAST_BELIEF = 0.002;
const ALWAYS_KEPT = 3;
/** Stands for an entity outside the packs. */
const UNKNOWN_ID = -1;

export interface Kept {
  profile: Profile;
  /** The pruner's probability. */
  belief: number;
  /** Its `OPTION_FEATURES`. */
  row: Float32Array;
}

/** A name with the candidates that the models choose among, best first. */
export interface Shortlist extends Retrieval {
  kept: Kept[];
}

/** Keeps each name's likeliest options, and reads their entities. With no pruner, the prior chooses. */
export function prune(
  knowledge: Knowledge,
  scope: Scope,
  retrievals: readonly Retrieval[],
  { pruner, slots }: { pruner?: Ranker; slots: number },
): Promise<Shortlist[]> {
  const width = OPTION_FEATURES.length;
  const shortlists = optionRows(scope, retrievals).map(async (rows, i) => {
    const shortlist: Shortlist = { ...retrievals[i], kept: [] };
    const { options, name, failed } = shortlist;
    const beliefs = pruner
      ? softmax(scoreRows(pruner, rows, options.length))
      : options.map(({ found }) => found.prior);
    const chosen = [...options.keys()]
      .sort((a, b) => Number(options[b].forced) - Number(options[a].forced) || beliefs[b] - beliefs[a])
      .filter(
        (at, place) =>
          place < slots && (place < ALWAYS_KEPT || options[at].forced || beliefs[at] >= LEAST_BELIEF),
      );
    await orFailed(shortlist, async () => {
      const profiles = await Promise.all(chosen.map((at) => knowledge.profile(options[at].found.entity)));
      shortlist.kept = chosen.map((at, place) => ({
        profile: profiles[place],
        belief: beliefs[at],
        row: rows.subarray(at * width, (at + 1) * width),
      }));
    });
    if (name.fixed && !failed && options.length === 0) {
      const entity = { namespace: name.fixed.namespace, id: name.fixed.id, title: name.fixed.id };
      const profile = profileOf(UNKNOWN_ID, entity, bareRecord(entity.title), knowledge.words);
      shortlist.kept = [{ profile, belief: 1, row: new Float32Array(width) }];
    }
    return shortlist;
  });
  return Promise.all(shortlists);
}

function softmax(scores: Float32Array): Float32Array {
  const best = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - best));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
