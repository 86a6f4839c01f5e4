import type { Entity } from '../../linker/types.ts';
import { decide, type Place, type Ruling, verdictFor } from '../../workspace/decide.ts';
import {
  type Provenance,
  type Suggestion,
  suggestionFor,
  surfaceOf,
  type Verdict,
} from '../../workspace/model.ts';
import { dispatch } from './projects.ts';
import { annotatorName, useSettings } from './settings.ts';
import { currentDocument, latest, useWorkbench } from './store.ts';

/** The suggestion that the person sees for a mention: none in blind mode. */
export function shownSuggestion({ document, mention }: Place): Suggestion | undefined {
  if (useSettings.getState().blind) return undefined;
  return suggestionFor(document, mention, useWorkbench.getState().contents.suggestions.get(document.id));
}

export function provenance(how: Provenance['how']): Provenance {
  return { by: annotatorName(), how, at: new Date().toISOString() };
}

/** Records decisions as one step, under the annotator's name and the present time. */
export function rule(label: string, rulings: readonly Ruling[], how: Provenance['how']): void {
  const withShown = rulings.flatMap(({ verdict, ...asked }) => {
    // A list may have been drawn up before the latest change, in this tab or another.
    const place = latest(asked);
    return place ? { ...place, verdict, shown: shownSuggestion(place) } : [];
  });
  useWorkbench.setState({ changed: new Map(), decidedId: undefined });
  dispatch(decide(label, withShown, provenance(how)));
}

/** Decides a mention of the open document. Undefined takes its decision back. */
export function giveVerdict(mentionId: string, verdict: Verdict | undefined): void {
  const document = currentDocument();
  const mention = document?.mentions.find(({ id }) => id === mentionId);
  if (!document || !mention) return;
  rule(labelOf(`“${surfaceOf(document, mention)}”`, verdict), [{ document, mention, verdict }], 'single');
  useWorkbench.setState({ decidedId: mentionId });
}

/** Links a mention of the open document to an entity, or with null to NIL. */
export function decideMention(mentionId: string, answer: Entity | null): void {
  giveVerdict(mentionId, verdictFor(answer));
}

function labelOf(name: string, verdict: Verdict | undefined): string {
  if (!verdict) return `Reopen ${name}`;
  if (verdict.verdict === 'link') return `Link ${name} to ${verdict.entity.title}`;
  return `Mark ${name} as ${{ nil: 'NIL', unsure: 'unsure', rejected: 'not a mention' }[verdict.verdict]}`;
}
