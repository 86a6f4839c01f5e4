import { byId, changedIds } from '../maps.ts';
import { inOrder } from './action.ts';
import { historyOf, NO_HISTORY, stepsOf } from './history.ts';
import { newId } from './ids.ts';
import { mergeDocuments, sameWork } from './merge.ts';
import type { Document } from './model.ts';
import type { Stored } from './storage.ts';

export interface Rebased extends Stored {
  /** Our versions of documents that could not be merged, kept as documents of their own. */
  copies: Document[];
}

/** Puts what this tab has not saved yet (`ours` less `base`) on top of what another tab has. */
export function rebase(base: Stored, ours: Stored, theirs: Stored): Rebased {
  const documents = new Map(theirs.documents);
  const copies: Document[] = [];
  let clashed = false;
  for (const id of changedIds(base.documents, ours.documents)) {
    const [old, mine, other] = [base, ours, theirs].map((version) => version.documents.get(id));
    if (other === old) {
      if (mine) documents.set(id, mine);
      else documents.delete(id);
      continue;
    }
    const merged = old && mine && other && mergeDocuments(old, mine, other);
    if (merged) documents.set(id, merged);
    else if (mine && !(old && sameWork(old, mine))) {
      copies.push({ ...mine, id: newId(), name: `${mine.name} (conflicting copy)` });
    }
    clashed ||= !merged;
  }
  const [oldSteps, ourSteps, theirSteps] = [base, ours, theirs].map(({ history }) => byId(stepsOf(history)));
  return {
    documents: inOrder([...documents.values(), ...copies]),
    entities: overlay(base.entities, ours.entities, theirs.entities),
    // After a clash, steps would hold offsets into a text that is no longer there.
    history: clashed ? NO_HISTORY : historyOf(overlay(oldSteps, ourSteps, theirSteps).values()),
    copies,
  };
}

function overlay<T>(
  base: ReadonlyMap<string, T>,
  ours: ReadonlyMap<string, T>,
  theirs: ReadonlyMap<string, T>,
): Map<string, T> {
  const result = new Map(theirs);
  for (const id of changedIds(base, ours)) {
    const value = ours.get(id);
    if (value) result.set(id, value);
    else result.delete(id);
  }
  return result;
}
