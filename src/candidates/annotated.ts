import type { DocumentRecord, MentionRecord } from '../formats/document.ts';
import { remember, tally } from '../maps.ts';
import type { Pack } from '../pack/pack.ts';
import { fold } from '../text/fold.ts';
import { slicer } from '../text/offsets.ts';

/** The mentions that an annotator has linked to Wikipedia, each with its folded name. */
export function namedMentions({ text, mentions = [] }: DocumentRecord): [string, MentionRecord][] {
  const textOf = slicer(text);
  return mentions
    .filter(
      ({ title, namespace, unsure, decided }) => title && !namespace && !unsure && decided?.how !== 'model',
    )
    .map((mention) => [fold(textOf(mention)), mention]);
}

/** For each name and entity, how many documents to take out of `NameEntry.gold`. */
export type UnseenCounts = Map<string, Map<number, number>>;

/** What these documents added to the pack's names, so that training on them can be out of fold. */
export async function countUnseen(pack: Pack, documents: readonly DocumentRecord[]): Promise<UnseenCounts> {
  const unseen: UnseenCounts = new Map();
  for (const document of documents) {
    const counted = new Set<string>();
    for (const [key, { title }] of namedMentions(document)) {
      const entity = await pack.find(String(title));
      if (entity === undefined || counted.has(`${entity} ${key}`)) continue;
      counted.add(`${entity} ${key}`);
      tally(
        remember(unseen, key, () => new Map()),
        entity,
      );
    }
  }
  return unseen;
}
