import { append } from '../maps.ts';
import { type Span, spanKey } from '../text/span.ts';
import type { ErrorClass } from './error-classes.ts';
import type { Answer, Label } from './labels.ts';
import { sameTarget, type Target } from './targets.ts';

/** One system on one span. Every figure is a count of these. */
export interface Judgement extends Span {
  /** Undefined where the system marked a span that the gold does not have. */
  gold?: Target | null;
  /** Whether the system marked this span. */
  found: boolean;
  /** Undefined where the system gave none. */
  answer?: Target | null;
  probability?: number;
  first?: Target;
  /** The gold entity's place among the candidates, from 1, or 0 where it is not one of them. */
  rank: number;
  /** Whether the system listed its candidates. If not, its answer counts as the only one. */
  listed: boolean;
  /** Whether the gold entity was a candidate before pruning. */
  retrieved: boolean;
  right: boolean;
  error?: ErrorClass;
}

/** Pairs labels with the answers on exactly their spans. Answers on spans that are left out are dropped. */
export function judge(labels: readonly Label[], answers: readonly Answer[]): Judgement[] {
  const unused = new Map<string, Answer[]>();
  for (const answer of answers) append(unused, spanKey(answer), answer);
  const judgements = labels
    .filter((label) => !label.leftOut)
    .map((label) => judgeOne(label, label.target, unused.get(spanKey(label))?.shift()));
  for (const label of labels) if (label.leftOut) unused.delete(spanKey(label));
  for (const answer of [...unused.values()].flat()) judgements.push(judgeOne(answer, undefined, answer));
  return judgements.sort((a, b) => a.start - b.start || a.end - b.end);
}

function judgeOne({ start, end }: Span, gold: Target | null | undefined, answer?: Answer): Judgement {
  const candidates = answer?.candidates ?? (answer?.target ? [answer.target] : []);
  const rank = gold ? candidates.findIndex((offered) => sameTarget(gold, offered)) + 1 : 0;
  return {
    start,
    end,
    gold,
    found: answer !== undefined,
    answer: answer?.target,
    probability: answer?.probability,
    first: candidates[0],
    rank,
    listed: answer?.candidates !== undefined,
    retrieved: rank > 0 || Boolean(gold && answer?.retrieved?.includes(gold.title)),
    right: gold !== undefined && answer?.target !== undefined && sameTarget(gold, answer.target),
  };
}
