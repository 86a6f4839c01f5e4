import type { EntityRef } from '../linker/types.ts';
import { fameOf, KINDS, kindOf } from '../pack/records.ts';
import { PackFileError } from '../pack/source.ts';
import type { UnseenCounts } from './annotated.ts';
import type { Found } from './find-name.ts';
import { Route } from './forms.ts';
import type { Knowledge } from './knowledge.ts';
import { type Longer, LongerNames } from './longer-names.ts';
import { type Name, namesOf } from './names.ts';
import type { Kept } from './prune.ts';
import type { Scope } from './scope.ts';

const MOST_RETRIEVED = 40;
/** Of a longer name's entities, those with this much of its prior are inherited. */
const LEAST_INHERITED = 0.05;
/** A name decided in another document counts as this many annotated documents. */
const REMEMBERED_GOLD = 6;

/** One entity that a name may mean, before anything but the name's entry has been read. */
export interface Option {
  found: Found;
  /** Annotated documents that link the name to it. */
  gold: number;
  /** Its prior under a longer name of the same text, by how the short one stands in that. */
  start: number;
  end: number;
  initials: number;
  /** Mentions of this name in the text that a person has linked to it. */
  decided: number;
  /** It is offered whatever the pruner says. */
  forced: boolean;
}

export interface Retrieval {
  name: Name;
  options: Option[];
  /** After pruning, the candidates that the models choose among, best first. */
  kept: Kept[];
  longer: Longer[];
  /** It ends a longer name that no pack knows, or that a person has decided is NIL. */
  orphaned: boolean;
  /** Mentions of this name that a person has decided, and those of them that are NIL. */
  decided: number;
  decidedNil: number;
  /** Why a shard that it needs could not be read. */
  failed?: string;
}

/** A missing shard fails the name that needs it, and no other. */
export function failIfMissing(retrieval: Retrieval, error: unknown): void {
  if (!(error instanceof PackFileError)) throw error;
  retrieval.failed = error.message;
  retrieval.options = [];
}

/** The options of each name of a scope: the pack's, a longer name's, and those that people have chosen. */
export async function retrieve(
  knowledge: Knowledge,
  scope: Scope,
  unseen?: UnseenCounts,
): Promise<Retrieval[]> {
  const names = namesOf(scope);
  const longerNames = new LongerNames(scope, names);
  const decidedNames = names.filter((name) => name.fixed !== undefined);
  const retrievals = names.map((name): Retrieval => {
    const longer = name.fixed === undefined ? longerNames.of(name) : [];
    return {
      name,
      options: [],
      kept: [],
      longer,
      orphaned: false,
      decided: 0,
      decidedNil: 0,
      failed: undefined,
    };
  });
  await Promise.all(
    retrievals.map((retrieval) =>
      new Gatherer(knowledge, retrieval, unseen)
        .gather(decidedNames)
        .catch((error: unknown) => failIfMissing(retrieval, error)),
    ),
  );
  return retrievals;
}

class Gatherer {
  private readonly options = new Map<number, Option>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly retrieval: Retrieval,
    private readonly unseen?: UnseenCounts,
  ) {}

  async gather(decidedNames: readonly Name[]): Promise<void> {
    const { name, longer } = this.retrieval;
    const lists = await Promise.all([
      this.meanings(name, name),
      ...longer.map((other) => this.meanings(other, other.name)),
    ]);
    this.addOwn(lists[0]);
    longer.forEach((other, i) => {
      this.inherit(other, lists[i + 1]);
    });
    if (name.fixed === undefined && (decidedNames.length > 0 || name.remembered))
      await this.addChosen(decidedNames);
    this.retrieval.options = [...this.options.values()];
  }

  private addOwn(meanings: readonly Found[]): void {
    for (const found of meanings) {
      const gold = this.goldOf(found);
      if (gold > 0 || (found.prior > 0 && this.options.size < MOST_RETRIEVED)) this.add(found, gold);
    }
  }

  /** What people have linked the name to, in this text and in others. */
  private async addChosen(decidedNames: readonly Name[]): Promise<void> {
    const { key, remembered = [] } = this.retrieval.name;
    const twins = decidedNames.filter((twin) => twin.key === key);
    const [decided, recalled] = await Promise.all([
      Promise.all(twins.map((twin) => this.meanings(twin, twin))),
      Promise.all(remembered.map((ref) => this.chosen(ref))),
    ]);
    for (const [i, { mentions, fixed }] of twins.entries()) {
      this.retrieval.decided += mentions.length;
      if (fixed === null) this.retrieval.decidedNil += mentions.length;
      for (const found of decided[i]) this.force(found).decided += mentions.length;
    }
    for (const found of recalled.flat()) this.force(found).gold += REMEMBERED_GOLD;
  }

  private meanings(query: Name | Longer, name?: Name): Promise<Found[]> {
    return name?.fixed === undefined ? this.knowledge.find(query) : this.chosen(name.fixed);
  }

  /** Nothing for NIL, or for an entity that no pack has. */
  private async chosen(ref: EntityRef | null): Promise<Found[]> {
    const entity = ref && (await this.knowledge.idOf(ref));
    if (entity === null || entity === undefined) return [];
    const profile = await this.knowledge.profile(entity);
    return [
      {
        entity,
        links: 0,
        gold: 0,
        sources: kindOf(profile.flags),
        fame: fameOf(profile),
        topic: 0,
        key: '',
        routes: Route.exact,
        whole: true,
        prior: 1,
      },
    ];
  }

  private goldOf({ gold, key, entity }: Found): number {
    return gold && Math.max(0, gold - (this.unseen?.get(key)?.get(entity) ?? 0));
  }

  private inherit({ as, name }: Longer, meanings: Found[]): void {
    const isKnown = meanings.some((found) => found.whole || this.goldOf(found) > 0);
    if (name && as === 'end' && !isKnown) this.retrieval.orphaned = true;
    for (const found of meanings) {
      const strength = Math.max(
        found.whole ? found.prior : found.routes & Route.misspelt ? found.prior / 2 : 0,
        this.goldOf(found) && 0.5,
      );
      if (strength < LEAST_INHERITED) continue;
      const option = this.options.get(found.entity) ?? this.add(stranger(found), 0);
      option[as] = Math.max(option[as], strength);
    }
  }

  private force(found: Found): Option {
    const option = this.options.get(found.entity) ?? this.add(stranger(found), 0);
    option.forced = true;
    return option;
  }

  private add(found: Found, gold: number): Option {
    const option = { found, gold, start: 0, end: 0, initials: 0, decided: 0, forced: false };
    this.options.set(found.entity, option);
    return option;
  }
}

/** An entity that the pack does not list under this name. */
function stranger({ entity, sources, fame, topic, key }: Found): Found {
  return {
    entity,
    links: 0,
    gold: 0,
    sources: sources & KINDS,
    fame,
    topic,
    key,
    routes: 0,
    whole: false,
    prior: 0,
  };
}
