import { MODEL_NAMES } from '../../linker/types.ts';
import {
  type Document,
  type Suggestion,
  type Suggestions,
  suggestionFor,
  surfaceOf,
} from '../../workspace/model.ts';
import { suggestionFrom } from '../../workspace/offers.ts';
import type { OpenProject } from '../../workspace/open-project.ts';
import { type Passage, requestFor } from '../../workspace/passages.ts';
import { engine } from '../engine/engine.ts';
import { projectMemory } from '../state/requests.ts';
import { useSettings } from '../state/settings.ts';
import type { Linked } from '../state/store.ts';

export interface Job {
  document: Document;
  passage: Passage;
}

/** By mention id. */
export type Results = Map<string, Linked>;

/** Links passages with every model. Each one's results are for its own undecided mentions. */
export async function linkPassages(jobs: readonly Job[], signal?: AbortSignal): Promise<Results[]> {
  const requests = jobs.map(({ document, passage }) => requestFor(document, passage, projectMemory()));
  const linked = await engine.link(requests, { models: MODEL_NAMES, signal });
  return jobs.map(({ document, passage }, j) => {
    const own = new Set(passage.own);
    const results: Results = new Map();
    passage.mentions.forEach((mention, i) => {
      if (!own.has(mention) || 'fixed' in requests[j].mentions[i]) return;
      const { predictions, failed } = linked[j].mentions[i];
      results.set(mention.id, { surface: surfaceOf(document, mention), predictions, failed });
    });
    return results;
  });
}

/** The chosen model's suggestions. A mention that failed has none. */
export function suggestionsFrom(
  documentId: string,
  results: ReadonlyMap<string, Linked>,
): Map<string, Suggestion> {
  const { model } = useSettings.getState();
  const memory = projectMemory();
  const suggestions = new Map<string, Suggestion>();
  for (const [id, { surface, predictions }] of results) {
    const suggestion = suggestionFrom(surface, predictions, model, memory.recall(surface, documentId));
    if (suggestion) suggestions.set(id, suggestion);
  }
  return suggestions;
}

export function hasSameText(project: OpenProject, { id, text }: Document): boolean {
  return project.state.documents.get(id)?.text === text;
}

/** Whether an undecided mention of the passage has no suggestion from the chosen model. */
export function lacksSuggestions({ document, passage }: Job, suggestions: Suggestions | undefined): boolean {
  const { model } = useSettings.getState();
  return passage.own.some(
    (mention) => !mention.decision && suggestionFor(document, mention, suggestions)?.model !== model,
  );
}
