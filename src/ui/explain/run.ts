import { LRUCache } from 'lru-cache';
import { useEffect, useMemo, useState } from 'react';
import { InputError, messageOf } from '../../input-error.ts';
import type { ExplainedMention, Explanation } from '../../linker/explanation.ts';
import type { Entity, LinkRequest, MentionRequest } from '../../linker/types.ts';
import { answerOf, type Document, refOf, sameEntity, surfaceOf } from '../../workspace/model.ts';
import type { Passage } from '../../workspace/passages.ts';
import { engine } from '../engine/engine.ts';
import { useEngineStatus } from '../engine/status.ts';
import { requestAround } from '../state/requests.ts';
import { useDocument, useSelectedMention } from '../state/store.ts';
import { useExplain, type WhatIf } from './settings.ts';

/** Offsets are the document's. */
export interface ShownMention extends ExplainedMention {
  id: string;
  surface: string;
  /** The person's answer, whether or not the models were told of it. */
  decision?: Entity | null;
  /** Why the models had no choice. */
  fixed?: 'decided' | 'pinned';
  /** It is only there as a neighbour of the part of a long document that was run. */
  margin: boolean;
}

/** The engine's explanation of the part of the open document that holds the selection. */
export interface Run extends Explanation {
  document: Document;
  mentions: ShownMention[];
}

/** What each view of a run is given. */
export interface ViewProps {
  run: Run;
  /** The selected mention's place in `run.mentions`. */
  selected: number;
}

interface Question {
  document: Document;
  passage: Passage;
  request: LinkRequest & { mentions: MentionRequest[] };
  pins: WhatIf['pins'];
}

export interface RunState {
  /** The last run of this document stays while the next is on its way. */
  run?: Run;
  busy: boolean;
  error?: string;
}

export function isContested({ predictions }: ExplainedMention): boolean {
  return !sameEntity(predictions.ncel.answer, predictions['factor-graph'].answer);
}

/** With every mention decided, the models would have nothing left to say. */
export function isAllDecided(passage: Passage): boolean {
  return passage.own.every((mention) => answerOf(mention) !== undefined);
}

/** Undefined where the open document has no mention. */
export function usePassage(): ReturnType<typeof requestAround> {
  const document = useDocument();
  const offset = useSelectedMention()?.start ?? 0;
  return useMemo(() => document && requestAround(document, offset), [document, offset]);
}

interface RunOptions extends WhatIf {
  /** In place of the view's own setting. */
  evidence?: boolean;
  timed?: boolean;
  /** Asks nothing new of the engine for now. */
  paused?: boolean;
}

/** The views often want the same run at once, or the one before. */
const recent = new LRUCache<string, Explanation>({ max: 3 });

export function useRun({ switches, pins, evidence: wanted, timed = false, paused }: RunOptions): RunState {
  const document = useDocument();
  const around = usePassage();
  const evidence = useExplain((settings) => wanted ?? settings.evidence);
  const attempt = useEngineStatus(({ epoch, retries }) => `${epoch} ${retries}`);
  const [result, setResult] = useState<{ key: string; run?: Run; error?: string }>();

  const question = document && around && { document, ...around, pins };
  if (question) question.request = withEvidence(question, evidence && !isAllDecided(question.passage));
  const options = { ...switches, timed };
  const asked = JSON.stringify([question?.request, options, attempt]);
  const key = JSON.stringify([asked, question?.passage.mentions]);

  // The key holds all that the run depends on.
  useEffect(() => {
    if (!question || paused || result?.key === key) return;
    const controller = new AbortController();
    const run = async (): Promise<void> => {
      const explanation =
        recent.get(asked) ?? (await engine.explain(question.request, options, controller.signal));
      controller.signal.throwIfAborted();
      setResult({ key, run: runOf(question, explanation) });
      recent.set(asked, explanation);
    };
    run().catch((error) => controller.signal.aborted || setResult({ key, error: messageOf(error) }));
    return () => controller.abort();
  }, [key, paused]);

  const run = question && result?.run?.document.id === question.document.id ? result.run : undefined;
  const isCurrent = result?.key === key;
  return { run, busy: !!question && !isCurrent, error: isCurrent ? result.error : undefined };
}

function withEvidence({ passage, request, pins }: Question, decisions: boolean): Question['request'] {
  const mentions = request.mentions.map((mention, i): MentionRequest => {
    const { start, end } = mention;
    const pinned = pins[passage.mentions[i].id];
    if (pinned === undefined) return decisions ? mention : { start, end };
    return { start, end, fixed: pinned && refOf(pinned) };
  });
  return { ...request, mentions };
}

function runOf({ document, passage, request, pins }: Question, explanation: Explanation): Run {
  // Without one mention's candidates, the numbers of all its neighbours would mislead.
  const failed = explanation.mentions.find((mention) => mention.failed)?.failed;
  if (failed) throw new InputError(failed);
  const own = new Set(passage.own);
  const mentions = explanation.mentions.map((explained): ShownMention => {
    const mention = passage.mentions[explained.index];
    const why = mention.id in pins ? 'pinned' : 'decided';
    return {
      ...explained,
      id: mention.id,
      start: mention.start,
      end: mention.end,
      surface: surfaceOf(document, mention),
      context: explained.context.map(({ start, end }) => ({
        start: start + passage.start,
        end: end + passage.start,
      })),
      decision: answerOf(mention),
      fixed: request.mentions[explained.index].fixed === undefined ? undefined : why,
      margin: !own.has(mention),
    };
  });
  return { ...explanation, document, mentions };
}
