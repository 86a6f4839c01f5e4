import type { DocumentRecord, MentionRecord } from '../formats/document.ts';
import type { Pack } from '../pack/pack.ts';
import { fold } from '../text/fold.ts';
import { Offsets } from '../text/offsets.ts';

/** The mentions that an annotator has linked to Wikipedia, each with its folded name. */
export function namedMentions({ text, mentions = [] }: DocumentRecord): [string, MentionRecord][] {
  const offsets = new Offsets(text);
  return mentions
    .filter(
      ({ title, namespace, unsure, decided }) => title && !namespace && !unsure && decided?.how !== 'model',
    )
    .map((mention) => {
      const { start, end } = offsets.spanToUnits(mention);
      return [fold(text.slice(start, end)), mention];
    });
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
      const counts = unseen.get(key) ?? new Map<number, number>();
      unseen.set(key, counts.set(entity, 1 + (counts.get(entity) ?? 0)));
    }
  }
  return unseen;
}
