import type { DocumentRecord } from '../../src/formats/document.ts';
import type { LinkRequest, MentionRequest } from '../../src/linker/types.ts';
import { labelsOf } from '../../src/scoring/labels.ts';
import type { Target, Targets } from '../../src/scoring/targets.ts';
import { Offsets } from '../../src/text/offsets.ts';
import { compareSpans } from '../../src/text/span.ts';

export interface LessonMention extends MentionRequest {
  /** Null is NIL. Undefined where the file gives no answer that can be trusted. */
  right?: Target | null;
  /** We marked or shortened this name ourselves, so its answer is less certain. */
  invented?: boolean;
}

/** A text to learn from. Offsets are UTF-16, and mentions are in reading order. */
export interface Lesson extends LinkRequest {
  mentions: LessonMention[];
  /** How much its answers count; 1 if not given. */
  weight?: number;
}

export async function lessonOf(
  document: DocumentRecord,
  targets: Targets,
  includeBulk = false,
): Promise<Lesson> {
  const offsets = new Offsets(document.text);
  const mentions = (await labelsOf(document, targets, includeBulk)).map(({ start, end, target, leftOut }) =>
    offsets.spanToUnits({ start, end, right: leftOut ? undefined : target }),
  );
  return { text: document.text, mentions: mentions.sort(compareSpans) };
}
