import type { Entity, Linker } from '../src/linker/types.ts';
import { sameEntity } from '../src/workspace/model.ts';
import { SEARCH_RESULTS } from '../src/workspace/offers.ts';

/** Copying an article's address and pasting it. Finding the article in another tab is not counted. */
const PASTE_KEYS = 2;

/**
 * The keys that it takes to link words by search: "/", the title as far as it must be typed for the
 * entity to show, the arrow keys, and Enter. The words themselves are in the field already, and where
 * the title begins with them, one key keeps them. An entity that never shows costs the rest of its
 * title, and then a paste.
 */
export async function searchKeys(linker: Linker, words: string, wanted: Entity): Promise<number> {
  const title = wanted.title.toLowerCase();
  const kept = title.startsWith(words.toLowerCase()) ? words : '';
  const letters = [...title.slice(kept.length)];
  const keysFor = (typed: number): number => 1 + (kept && typed > 0 ? 1 : 0) + typed + 1;
  for (let typed = 0; typed <= letters.length; typed++) {
    const query = typed === 0 ? words : kept + letters.slice(0, typed).join('');
    const rank = (await linker.search(query, SEARCH_RESULTS)).findIndex((entity) =>
      sameEntity(entity, wanted),
    );
    if (rank >= 0) return keysFor(typed) + rank;
  }
  return keysFor(letters.length) + PASTE_KEYS;
}
