import { parseIdentifier } from '../../formats/identifiers.ts';
import { messageOf } from '../../input-error.ts';
import { type Entity, WIKIDATA } from '../../linker/types.ts';
import { fold, hasWords } from '../../text/fold.ts';
import { distinctEntities } from '../../workspace/model.ts';
import { SEARCH_RESULTS } from '../../workspace/offers.ts';
import { entityOfLink } from '../../workspace/records.ts';
import { engine } from '../engine/engine.ts';
import { projectMemory } from '../state/requests.ts';
import { useWorkbench } from '../state/store.ts';

export interface Findings {
  query: string;
  entities: Entity[];
  /** The query was a URL or id, and `unknown` says that no pack has its entity. */
  identifier?: 'known' | 'unknown' | 'unchecked';
  /** Why some or all of the packs could not be searched. */
  error?: string;
}

/** The entity that a URL or id names. Else those chosen for the name before, the project's own, and the packs'. */
export async function lookUp(query: string): Promise<Findings> {
  const identity = parseIdentifier(query);
  const named = identity && entityOfLink(identity);
  if (named) {
    const asking = named.namespace === WIKIDATA ? engine.resolveQid(named.id) : engine.resolve(named);
    return asking.then(
      (known) => ({ query, entities: [known ?? named], identifier: known ? 'known' : 'unknown' }),
      (error) => ({ query, entities: [named], identifier: 'unchecked', error: messageOf(error) }),
    );
  }
  const own = [
    ...projectMemory()
      .recall(query)
      .flatMap(({ entity }) => entity ?? []),
    ...ownEntities(query),
  ];
  try {
    let error: string | undefined;
    const onUnread = (why: string): void => {
      error = why;
    };
    const all = [...own, ...(query.trim() ? await engine.search(query, SEARCH_RESULTS, onUnread) : [])];
    return { query, entities: distinctEntities(all), error };
  } catch (error) {
    return { query, entities: own, error: messageOf(error) };
  }
}

function ownEntities(query: string): Entity[] {
  const parts = fold(query).split(' ');
  return [...useWorkbench.getState().contents.entities.values()]
    .filter(({ title }) => hasWords(fold(title), parts))
    .slice(0, SEARCH_RESULTS);
}
