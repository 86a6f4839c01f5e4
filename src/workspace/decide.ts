import { withoutLinkFields } from '../formats/document.ts';
import { copyEntity, type Entity, OWN } from '../linker/types.ts';
import { fold } from '../text/fold.ts';
import { type Action, putChanges } from './action.ts';
import {
  answerOf,
  type Decision,
  type Document,
  isRejected,
  type Mention,
  type Provenance,
  type Suggestion,
  type Suggestions,
  sameEntity,
  suggestionFor,
  surfaceOf,
  type Verdict,
} from './model.ts';

/** A mention, wherever in the project it is. */
export interface Place {
  document: Document;
  mention: Mention;
}

export interface Ruling extends Place {
  /** Undefined takes a decision back. */
  verdict: Verdict | undefined;
  /** The suggestion that the person had before them, if any. */
  shown?: Suggestion;
}

export function verdictFor(answer: Entity | null): Verdict {
  return answer === null ? { verdict: 'nil' } : { verdict: 'link', entity: copyEntity(answer) };
}

/** One step, however many mentions and documents it decides. */
export function decide(label: string, rulings: readonly Ruling[], provenance: Provenance): Action {
  const changes = putChanges(
    rulings.map((ruling) => [ruling.document, withDecision(ruling.mention, decisionOf(ruling, provenance))]),
  );
  // An entity of the project's own is made by its first use, and so undone with it.
  const verdict = rulings.at(0)?.verdict;
  if (verdict?.verdict === 'link' && verdict.entity.namespace === OWN) {
    changes.push({ kind: 'entity', id: verdict.entity.id, entity: verdict.entity });
  }
  return { label, changes };
}

/** An imported file's other names for the link, such as its page id, go when the link does. */
function withDecision(mention: Mention, decision: Decision | undefined): Mention {
  const decided = { ...mention, decision };
  const [before, after] = [answerOf(mention), answerOf(decided)];
  if (!mention.extra || (before && after && sameEntity(before, after))) return decided;
  return { ...decided, extra: withoutLinkFields(mention.extra) };
}

function decisionOf({ verdict, shown }: Ruling, provenance: Provenance): Decision | undefined {
  if (!verdict) return undefined;
  const corrected = shown && verdict.verdict === 'link' && !sameEntity(shown.entity, verdict.entity);
  return { ...verdict, ...provenance, ...(corrected && { corrected }) };
}

/** Accepts the undecided mentions of a document whose suggestion is at least so probable. */
export function rulingsAbove(
  document: Document,
  suggestions: Suggestions | undefined,
  threshold: number,
): Ruling[] {
  return document.mentions.flatMap((mention) => {
    const shown = mention.decision ? undefined : suggestionFor(document, mention, suggestions);
    return shown && shown.probability >= threshold
      ? [{ document, mention, verdict: verdictFor(shown.entity) }]
      : [];
  });
}

/** The document's other mentions of the same name that do not have this one's answer yet. */
export function namesakes({ document, mention }: Place): Mention[] {
  const name = fold(surfaceOf(document, mention));
  const answer = answerOf(mention);
  if (answer === undefined) return [];
  return document.mentions.filter((other) => {
    if (isRejected(other) || fold(surfaceOf(document, other)) !== name) return false;
    const theirs = answerOf(other);
    return theirs === undefined || !sameEntity(theirs, answer);
  });
}
