import { OWN } from '../linker/types.ts';
import { remember } from '../maps.ts';
import { type Agreement, agreementOf, type Mark } from '../scoring/agreement.ts';
import { compareSpans, type Span, spanKey } from '../text/span.ts';
import { counted } from '../text/wording.ts';
import { type Action, type Change, putChanges } from './action.ts';
import { newId } from './ids.ts';
import {
  type Decision,
  type Document,
  entityKey,
  type Mention,
  type ProjectContents,
  surfaceOf,
  type Verdict,
} from './model.ts';
import { annotatorsOf, teamWorkOf, type Version, type Vote } from './teams-merge.ts';

/**
 * One answer to a span, and who gave it. Those who did not mark the span have it as `rejected`, and those
 * who left it undecided have no opinion.
 */
export interface Opinion {
  verdict: Verdict;
  annotators: string[];
  votes: Vote[];
}

/** A span that someone marked. */
export interface Question extends Span {
  document: Document;
  /** The most held first. */
  opinions: Opinion[];
  /** The project's own mention there. Its decision, if it has one, is the gold. */
  mention?: Mention;
}

export function verdictKey(verdict: Verdict): string {
  return verdict.verdict === 'link' ? entityKey(verdict.entity) : verdict.verdict;
}

/** For each pair of people who worked on the same documents. */
export function agreements(contents: ProjectContents): (Agreement & { pair: [string, string] })[] {
  const people = annotatorsOf(contents);
  const work = [...contents.documents.values()].flatMap((document) => teamWorkOf(document) ?? []);
  const pairs = people.flatMap((a, i) => people.slice(i + 1).map((b): [string, string] => [a, b]));
  return pairs.flatMap((pair) => {
    const shared = work.flatMap(({ versions }) => {
      const [a, b] = pair.map((name) => versions.find(({ annotator }) => annotator === name));
      return a && b ? [[marksOf(a, b), marksOf(b, a)] as const] : [];
    });
    return shared.length > 0 ? [{ pair, ...agreementOf(shared) }] : [];
  });
}

/** A span that the other has yet to decide says nothing of their agreement. */
function marksOf({ votes }: Version, other: Version): Mark[] {
  const skipped = bySpan(other.skipped);
  return votes
    .filter((vote) => !skipped.has(spanKey(vote)))
    .map(({ start, end, decision }) => ({
      start,
      end,
      link: decision.verdict === 'unsure' ? undefined : verdictKey(decision),
    }));
}

/** Whether the document's text has been edited since, so that the returned offsets no longer fit it. */
export function isOutdated(document: Document): boolean {
  return (teamWorkOf(document)?.text ?? document.text) !== document.text;
}

/** Documents are immutable, so settling one difference looks again at one document only. */
const asked = new WeakMap<Document, Question[]>();

export function questionsOf(document: Document): Question[] {
  return remember(asked, document, () => (isOutdated(document) ? [] : ask(document)));
}

function bySpan<T extends Span>(spans: readonly T[]): Map<string, T> {
  return new Map(spans.map((span) => [spanKey(span), span]));
}

function ask(document: Document): Question[] {
  const { versions = [] } = teamWorkOf(document) ?? {};
  const own = bySpan(document.mentions);
  const ballots = versions.map(({ votes }) => bySpan(votes));
  const skips = versions.map(({ skipped }) => bySpan(skipped));
  const spans = [...bySpan(versions.flatMap(({ votes }) => votes)).values()].sort(compareSpans);
  return spans.map(({ start, end }) => {
    const key = spanKey({ start, end });
    const opinions = new Map<string, Opinion>();
    for (const [i, { annotator }] of versions.entries()) {
      const vote = ballots[i].get(key);
      if (!vote && skips[i].has(key)) continue;
      const verdict = verdictOf(vote?.decision);
      const opinion = remember(opinions, verdictKey(verdict), () => ({ verdict, annotators: [], votes: [] }));
      opinion.annotators.push(annotator);
      if (vote) opinion.votes.push(vote);
    }
    const ranked = [...opinions.values()].sort((a, b) => b.annotators.length - a.annotators.length);
    return { document, start, end, opinions: ranked, mention: own.get(key) };
  });
}

function verdictOf(decision: Decision | undefined): Verdict {
  if (decision?.verdict === 'link') return { verdict: 'link', entity: decision.entity };
  return { verdict: decision?.verdict ?? 'rejected' };
}

/** Everyone who has an opinion gave the same, sure answer. */
export function isAgreed({ opinions }: Question): boolean {
  return opinions.length === 1 && opinions[0].verdict.verdict !== 'unsure';
}

export function isSettled({ mention }: Question): boolean {
  return mention?.decision !== undefined && mention.decision.verdict !== 'unsure';
}

export function settle(contents: ProjectContents, question: Question, decision: Decision): Action {
  return record(contents, `Settle “${surfaceOf(question.document, question)}”`, [[question, decision]]);
}

/** Makes gold of agreed answers. One that everyone accepted in bulk stays marked so. */
export function acceptAgreed(contents: ProjectContents, questions: readonly Question[], at: string): Action {
  const answers = questions.map((question): [Question, Decision] => {
    const [{ verdict, annotators, votes }] = question.opinions;
    const how = votes.every(({ decision }) => decision.how === 'bulk') ? 'bulk' : 'imported';
    return [question, { ...verdict, by: annotators.join(', '), how, at }];
  });
  return record(contents, `Accept ${counted(questions.length, 'agreed link')}`, answers);
}

function record(contents: ProjectContents, label: string, answers: readonly [Question, Decision][]): Action {
  const edits = putChanges(
    answers.map(([{ document, start, end, mention }, decision]) => [
      document,
      { id: newId(), start, end, ...mention, decision },
    ]),
  );
  const entities: Change[] = [];
  for (const [, decision] of answers) {
    // An entity that an annotator made becomes one of the project's own.
    const entity = decision.verdict === 'link' ? decision.entity : undefined;
    if (entity?.namespace === OWN && !contents.entities.has(entity.id)) {
      entities.push({ kind: 'entity', id: entity.id, entity });
    }
  }

  return { label, changes: [...edits, ...entities] };
}
