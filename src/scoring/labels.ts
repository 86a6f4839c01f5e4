import type { DocumentRecord, MentionRecord } from '../formats/document.ts';
import type { LinkedDocument, ModelName } from '../linker/types.ts';
import type { Offsets } from '../text/offsets.ts';
import type { Span } from '../text/span.ts';
import { isUnresolved, sameTarget, type Target, type Targets } from './targets.ts';

/** Why a mention of a gold file is not scored. */
export const LEFT_OUT = {
  undecided: 'undecided or unsure',
  suggested: 'suggested by a model and never reviewed',
  bulk: 'accepted in bulk',
  unresolved: 'with a Wikidata id that the pack cannot resolve',
} as const;
export type LeftOut = keyof typeof LEFT_OUT;

/** Offsets are code points, here and in all of scoring. */
export interface Label extends Span {
  target: Target | null;
  leftOut?: LeftOut;
}

export interface Answer extends Span {
  /** What the system shows. Undefined where it marked the span and gave no link. */
  target: Target | null | undefined;
  probability?: number;
  /** Best first. Undefined where the system does not list them. */
  candidates?: Target[];
  /** Titles before pruning, where the system tells them. */
  retrieved?: string[];
}

export function labelsOf(gold: DocumentRecord, targets: Targets, includeBulk: boolean): Promise<Label[]> {
  const label = async (mention: MentionRecord): Promise<Label> => {
    const target = await targets.of(mention);
    const leftOut = whyLeftOut(mention, target, includeBulk);
    return { start: mention.start, end: mention.end, target: target ?? null, leftOut };
  };
  return Promise.all((gold.mentions ?? []).map(label));
}

function whyLeftOut(
  { unsure, decided }: MentionRecord,
  target: Target | null | undefined,
  includeBulk: boolean,
): LeftOut | undefined {
  if (target === undefined || unsure) return 'undecided';
  if (decided?.how === 'model') return 'suggested';
  if (decided?.how === 'bulk' && !includeBulk) return 'bulk';
  return isUnresolved(target) ? 'unresolved' : undefined;
}

export function answersOfModel(linked: LinkedDocument, model: ModelName, offsets: Offsets): Answer[] {
  return linked.mentions.map(({ start, end, predictions, retrieved }) => {
    const prediction = predictions[model];
    return {
      ...offsets.spanToCodePoints({ start, end }),
      target: prediction?.answer,
      probability: prediction?.probability,
      candidates: prediction?.candidates ?? [],
      retrieved,
    };
  });
}

/** The answers in another system's file. Its answer counts as its first candidate. */
export function answersOfRecord(record: DocumentRecord, targets: Targets): Promise<Answer[]> {
  const answer = async (mention: MentionRecord): Promise<Answer> => {
    const target = await targets.of(mention);
    const listed = await Promise.all((mention.candidates ?? []).map((candidate) => targets.of(candidate)));
    const others = listed.filter((candidate) => !candidate || !target || !sameTarget(candidate, target));
    const candidates = mention.candidates && [target, ...others].filter((candidate) => !!candidate);
    return { start: mention.start, end: mention.end, target, probability: mention.probability, candidates };
  };
  return Promise.all((record.mentions ?? []).map(answer));
}
