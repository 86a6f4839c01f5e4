import type { Knowledge } from '../candidates/knowledge.ts';
import { PackFileError } from '../pack/source.ts';
import { search } from '../search/search.ts';
import type { Entity, EntityCard, EntityRef } from './types.ts';

const RELATED = 5;

/** The packs' entities, by name or by id, apart from any text. */
export class Catalogue {
  constructor(protected readonly knowledge: Knowledge) {}

  async search(query: string, limit = 10, onUnread?: (why: string) => void): Promise<Entity[]> {
    const results = await Promise.all(
      this.knowledge.packs.map((pack) => search(pack, query, limit, onUnread)),
    );
    const best = results.flat().sort((a, b) => b.score - a.score);
    return best.slice(0, limit).map(({ entity }) => entity);
  }

  /** The number by which `retrieve` names an entity. It holds only for these packs. */
  idOf(ref: EntityRef): Promise<number | undefined> {
    return this.knowledge.idOf(ref);
  }

  async resolve(ref: EntityRef): Promise<Entity | undefined> {
    const id = await this.idOf(ref);
    return id === undefined ? undefined : this.knowledge.entity(id);
  }

  async resolveQid(qid: string): Promise<Entity | undefined> {
    for (const pack of this.knowledge.packs) {
      const index = await pack.findByKey(qid);
      const entity = index === undefined ? undefined : pack.entityOf(await pack.record(index));
      if (entity?.qid === qid) return entity;
    }
    return undefined;
  }

  /** Related entities whose shards cannot be read are left out. */
  async describe(ref: EntityRef): Promise<EntityCard | undefined> {
    const id = await this.idOf(ref);
    if (id === undefined) return undefined;
    const { entity, links, related } = await this.knowledge.profile(id);
    const nearest = related.slice(0, RELATED).map((other) =>
      this.knowledge.entity(other).catch((error: unknown) => {
        if (error instanceof PackFileError) return [];
        throw error;
      }),
    );
    return { ...entity, links, related: (await Promise.all(nearest)).flat() };
  }
}
