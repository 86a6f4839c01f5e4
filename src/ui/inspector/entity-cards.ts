import { LRUCache } from 'lru-cache';
import { useEffect, useEffectEvent, useReducer } from 'react';
import type { Entity, EntityCard } from '../../linker/types.ts';
import { entityKey, refOf } from '../../workspace/model.ts';
import { engine } from '../engine/engine.ts';

/** Related entities lie in other shards, which are not worth fetching for a mention that is decided at a glance. */
const DWELL_MS = 200;

const cards = new LRUCache<string, EntityCard>({ max: 2000 });

/** The entities' cards, as far as they have arrived. They are asked for one at a time, behind re-scoring. */
export function useEntityCards(entities: readonly Entity[]): (EntityCard | undefined)[] {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const load = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    for (const entity of entities.filter((entity) => !cards.has(entityKey(entity)))) {
      // A card without its related entities still serves.
      const card = await engine.describe(refOf(entity)).catch(() => undefined);
      if (card) cards.set(entityKey(entity), card);
      if (signal.aborted) return;
      refresh();
    }
  });
  const keys = entities.map(entityKey).join('\n');
  useEffect(() => {
    if (!keys) return;
    const controller = new AbortController();
    const timer = setTimeout(() => load(controller.signal), DWELL_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [keys]);
  return entities.map((entity) => cards.get(entityKey(entity)));
}
