import type { Entity, Linker } from '../src/linker/types.ts';
import { sameEntity } from '../src/workspace/model.ts';
import { SEARCH_RESULTS } from '../src/workspace/offers.ts';

/** Copying an article's address and pasting it. Finding the article in another tab is not counted. */
const PASTE_KEYS = 2;

/**
 * The keys that it takes to link words by search: "/", the title as far as it must be typed for the
 * entity to show (the words themselves are searched unasked), the arrow keys, and Enter. An entity
 * that never shows costs its whole title, and then a paste.
 */
export async function searchKeys(linker: Linker, words: string, wanted: Entity): Promise<number> {
  const letters = [...wanted.title.toLowerCase()];
  for (let typed = 0; typed <= letters.length; typed++) {
    const query = typed === 0 ? words : letters.slice(0, typed).join('');
    const rank = (await linker.search(query, SEARCH_RESULTS)).findIndex((entity) =>
      sameEntity(entity, wanted),
    );
    if (rank >= 0) return 1 + typed + rank + 1;
  }
  return 1 + letters.length + PASTE_KEYS + 1;
}
