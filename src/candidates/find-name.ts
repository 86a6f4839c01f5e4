import { distance } from 'fastest-levenshtein';
import { expectedLinks } from '../pack/expected-links.ts';
import type { Pack } from '../pack/pack.ts';
import { type NameEntry, Source } from '../pack/records.ts';
import type { Shard } from '../pack/shard.ts';
import { fold } from '../text/fold.ts';

/** How a mention led to the name under which an entity was found, as bits. */
export const Route = {
  exact: 1,
  /** Without an article, a possessive or a plural ending. */
  inflected: 2,
  /** With its words joined, swapped, or the middle one left out. */
  rearranged: 4,
  /** Without its first or last word. */
  shortened: 8,
  lastWord: 16,
  misspelt: 32,
  /** The mention begins the title. */
  completed: 64,
} as const;

export interface Query {
  key: string;
  /** `exact` tries no other form. A `possessive` ends in "'s", and a `name` has capitals. */
  reach: 'exact' | 'possessive' | 'name' | 'phrase';
}

export interface Found extends NameEntry {
  /** The name under which its counts stand. */
  key: string;
  routes: number;
  /** Found under the whole mention, as something that the entity is really called. */
  whole: boolean;
  /** Its share of the mention's expected links. */
  prior: number;
}

const NAMING = Source.title | Source.bare | Source.redirect | Source.alias | Source.reworded;
/** Below this many expected links, a name's inflections are tried too. */
const WELL_KNOWN = 30;
/** What each further form of a name adds, in expected links at most. */
const FORM_WEIGHTS = { inflected: 30, other: 0.3 };
const MOST_FOUND = { exact: 255, other: 12 };
/** Keys on each side of an unknown one that are compared with it. */
const NEAR_KEYS = 14;

type Form = [key: string, route: number];

/** The entities that a name may mean in one pack. Only a little-known name costs a second round of shards. */
export async function findName(pack: Pack, query: Query): Promise<Found[]> {
  const { key, reach } = query;
  if (!key) return [];
  const list = new FoundList();
  const add = async (forms: Form[]): Promise<void> => {
    const entries = await Promise.all(forms.map(([form]) => pack.lookup(form)));
    for (const [i, [form, route]] of forms.entries()) list.add(form, route, entries[i]);
  };
  const inCore = (name: string): boolean => pack.popular.listed(name) !== undefined;
  if (reach === 'possessive')
    await add([
      [key, Route.exact],
      [key.slice(0, -1), Route.inflected],
    ]);
  else await add([[key, Route.exact]]);
  if (reach === 'exact' || list.weight >= WELL_KNOWN || inCore(key)) return list.finish();

  const base = reach === 'possessive' ? key.slice(0, -1) : key;
  const forms = inflections(base);
  if (!list.isNamed) {
    forms.push(...rewordings(base, reach !== 'phrase'));
    const shard = await pack.shard(pack.shardOf(key));
    for (const [form, route] of nearKeys(shard, base)) list.add(form, route, shard.lookup(form));
  }
  await add(forms);
  return list.finish();
}

function inflections(key: string): Form[] {
  const forms = [key.replace(/^(?:the|an?) /, ''), key.replace(/(?<=..[^s])s$/, '')];
  if (/(?:[sxzo]|[cs]h|i)es$/.test(key)) forms.push(key.replace(/ies$/, 'yes').slice(0, -2));
  return forms.filter((form) => form !== key).map((form) => [form, Route.inflected]);
}

function rewordings(key: string, isName: boolean): Form[] {
  const words = key.split(' ');
  const last = words.length - 1;
  if (last < 1 || last > 7) return [];
  const forms: Form[] = [
    [words.slice(0, last).join(' '), Route.shortened],
    [words.slice(1).join(' '), last === 1 ? Route.lastWord : Route.shortened],
  ];
  if (last === 1) forms.push([words.join(''), Route.rearranged]);
  if (last === 1 && isName) forms.push([`${words[1]} ${words[0]}`, Route.rearranged]);
  if (last === 2 && isName) forms.push([`${words[0]} ${words[2]}`, Route.rearranged]);
  if (last > 2) forms.push([words.slice(2).join(' '), Route.shortened]);
  return forms;
}

/** Keys that sort beside an unknown one, and either complete it or differ from it by a slip. */
function nearKeys(shard: Shard, key: string): Form[] {
  if (key.length < 5) return [];
  const near = new Set<string>();
  const gather = (row: number, count: number, keyAt: (row: number) => string): void => {
    for (let at = Math.max(0, row - NEAR_KEYS); at < Math.min(count, row + NEAR_KEYS); at++)
      near.add(keyAt(at));
  };
  gather(shard.titleRow(key), shard.entityCount, (row) => fold(shard.titles.get(row)));
  gather(shard.nameRow(key), shard.nameCount, (row) => shard.keys.get(row));
  near.delete(key);
  const slips = key.length < 10 ? 1 : 2;
  return [...near].flatMap((other): Form[] => {
    if (other.startsWith(`${key} `)) return [[other, Route.completed]];
    const isSlip = Math.abs(other.length - key.length) <= slips && distance(other, key) <= slips;
    return isSlip ? [[other, Route.misspelt]] : [];
  });
}

/** Merges the entries of a name's forms. Annotated counts play no part in it: see `countUnseen`. */
class FoundList {
  weight = 0;
  isNamed = false;
  private readonly byEntity = new Map<number, Found>();

  add(key: string, route: number, all: NameEntry[]): void {
    const isWhole = route === Route.exact || route === Route.inflected;
    const entries = all.slice(0, isWhole ? MOST_FOUND.exact : MOST_FOUND.other);
    const total = entries.reduce((sum, entry) => sum + expectedLinks(entry), 0);
    const most = route === Route.exact ? total : isWhole ? FORM_WEIGHTS.inflected : FORM_WEIGHTS.other;
    for (const entry of entries) {
      const weight = total > most ? (expectedLinks(entry) * most) / total : expectedLinks(entry);
      const whole = isWhole && (entry.links > 0 || (entry.sources & NAMING) !== 0);
      const known = this.byEntity.get(entry.entity);
      // An entry that only annotations vouch for must not hide what Wikipedia says under another form.
      if (known && (known.prior > 0 || weight === 0)) {
        if (weight > 0) known.routes |= route;
        known.prior += weight;
      } else {
        const counted = known ?? { key, gold: entry.gold };
        const { entity, links, sources, fame, topic } = entry;
        const found = {
          entity,
          links,
          gold: counted.gold,
          sources,
          fame,
          topic,
          key: counted.key,
          routes: route,
          whole,
          prior: weight,
        };
        this.byEntity.set(entity, found);
      }
      this.weight += weight;
      this.isNamed ||= whole;
    }
  }

  finish(): Found[] {
    const list = [...this.byEntity.values()];
    for (const found of list) found.prior /= this.weight || 1;
    return list.sort((a, b) => b.prior - a.prior);
  }
}
