import type { Entity } from '../../linker/types.ts';
import type { Place } from '../../workspace/decide.ts';
import { answerOf } from '../../workspace/model.ts';
import { shownSuggestion } from './decisions.ts';
import { useWorkbench } from './store.ts';

export const STATE_LABELS = {
  undecided: 'Undecided',
  suggested: 'Suggested',
  accepted: 'Accepted',
  corrected: 'Corrected',
  nil: 'NIL',
  unsure: 'Unsure',
  failed: 'Failed',
  rejected: 'Not a mention',
} as const;

export type MentionState = keyof typeof STATE_LABELS;

export function stateOf(place: Place): MentionState {
  const { id, decision } = place.mention;
  if (decision?.verdict === 'link') return decision.corrected ? 'corrected' : 'accepted';
  if (decision) return decision.verdict;
  if (shownSuggestion(place)) return 'suggested';
  return useWorkbench.getState().linked.get(id)?.failed ? 'failed' : 'undecided';
}

/** The decided answer, or else the suggested one. Null is NIL. */
export function shownAnswer(place: Place): Entity | null | undefined {
  return place.mention.decision ? answerOf(place.mention) : shownSuggestion(place)?.entity;
}

export function titleOf(answer: Entity | null): string {
  return answer?.title ?? 'NIL';
}
