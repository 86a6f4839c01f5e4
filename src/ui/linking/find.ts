import type { Span } from '../../text/span.ts';
import type { Change } from '../../workspace/action.ts';
import { withFound } from '../../workspace/marking.ts';
import { type Document, isUndecided } from '../../workspace/model.ts';
import type { OpenProject } from '../../workspace/open-project.ts';
import { engine } from '../engine/engine.ts';
import { stepMention } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { selectedMention, useWorkbench } from '../state/store.ts';

/** Text on each side of a region that the finder reads, so that it sees whole names and their context. */
const CONTEXT = 1000;

export interface Search {
  document: Document;
  /** The default is the whole text. */
  region?: Span;
}

/** Finds mentions and adds them, outside the history. What was found in a text that has since changed is dropped. */
export async function findMentions(project: OpenProject, searches: readonly Search[]): Promise<void> {
  const { commonNouns } = useSettings.getState();
  const found = await Promise.all(
    searches.map(async ({ document: { id, text }, region = { start: 0, end: text.length } }) => {
      const from = Math.max(0, region.start - CONTEXT);
      const spans = (await engine.detect(text.slice(from, region.end + CONTEXT), { commonNouns }))
        .map(({ start, end }) => ({ start: start + from, end: end + from }))
        .filter(({ start, end }) => start >= region.start && end <= region.end);
      return { id, text, region, spans };
    }),
  );
  const changes = found.flatMap(({ id, text, region, spans }): Change[] => {
    const now = project.state.documents.get(id);
    return now?.text === text ? [{ kind: 'edit', id, edit: withFound(now, region, spans) }] : [];
  });
  project.dispatch({ label: 'Find mentions', changes }, { step: 'none' });
  // While a person types, selecting a mention would take the cursor away.
  const { documentId, editing } = useWorkbench.getState();
  const isOpen = changes.some(({ id }) => id === documentId);
  if (isOpen && !editing && !selectedMention()) stepMention(1, isUndecided);
}
