import type { LinkRequest, MentionRequest } from '../linker/types.ts';
import { bisect } from '../text/bisect.ts';
import type { Span } from '../text/span.ts';
import type { NameMemory } from './memory.ts';
import { answerOf, type Document, isRejected, type Mention, refOf, surfaceOf } from './model.ts';

/** A document of at most so many mentions is linked whole. */
const WHOLE = 200;
const PASSAGE = 100;
/** Mentions on each side of a passage that are sent along as its context. */
const MARGIN = 10;
/** The text sent on each side of the mentions. */
const CONTEXT = 2000;

/** A part of a document that is linked at once, so that a decision costs the same in any length of text. */
export interface Passage extends Span {
  /** The mentions whose predictions this passage gives. */
  own: readonly Mention[];
  /** Those and their neighbours, in the order of the request. */
  mentions: readonly Mention[];
}

export function passagesOf(document: Document): Passage[] {
  const live = document.mentions.filter((mention) => !isRejected(mention));
  const size = live.length <= WHOLE ? WHOLE : PASSAGE;
  return Array.from({ length: Math.ceil(live.length / size) }, (_, i) => {
    const mentions = live.slice(Math.max(0, i * size - MARGIN), (i + 1) * size + MARGIN);
    const end = mentions.reduce((last, mention) => Math.max(last, mention.end), 0);
    return {
      own: live.slice(i * size, (i + 1) * size),
      mentions,
      start: Math.max(0, mentions[0].start - CONTEXT),
      end: Math.min(document.text.length, end + CONTEXT),
    };
  });
}

/** The passage whose own mentions lie at an offset, or last before it. */
export function passageAt(passages: readonly Passage[], offset: number): Passage | undefined {
  return passages[Math.max(0, bisect(passages.length, (i) => passages[i].own[0].start <= offset) - 1)];
}

/** Offsets in the request count from the passage's start. */
export function requestFor(document: Document, passage: Passage, memory?: NameMemory): Required<LinkRequest> {
  const mentions = passage.mentions.map((mention): MentionRequest => {
    const span = { start: mention.start - passage.start, end: mention.end - passage.start };
    const answer = answerOf(mention);
    if (answer !== undefined) return { ...span, fixed: answer && refOf(answer) };
    const remembered = (memory?.recall(surfaceOf(document, mention)) ?? []).flatMap(({ entity }) =>
      entity ? refOf(entity) : [],
    );
    return remembered.length > 0 ? { ...span, remembered } : span;
  });
  return { text: document.text.slice(passage.start, passage.end), mentions };
}
