import { Flag } from '../pack/records.ts';
import type { Kept } from './prune.ts';

/** How much of a name's belief, or of several names', falls on each kind of entity. */
export interface Kinds {
  person: number;
  place: number;
  team: number;
}

export function noKinds(): Kinds {
  return { person: 0, place: 0, team: 0 };
}

export function addKind(sum: Kinds, { profile }: Kept, weight: number): void {
  if (profile.flags & Flag.person) sum.person += weight;
  if (profile.flags & Flag.place) sum.place += weight;
  if (profile.flags & Flag.team) sum.team += weight;
}
