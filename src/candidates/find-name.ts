import { expectedLinks } from '../pack/expected-links.ts';
import type { Pack } from '../pack/pack.ts';
import { type NameEntry, Source } from '../pack/records.ts';
import {
  completions,
  derivations,
  type Form,
  inflections,
  misspellings,
  Route,
  rewordings,
} from './forms.ts';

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
/** An unlisted title with fewer may be a misspelling, so the other forms are still tried. */
const VOUCHED = 6;
/** What each further form of a name adds, in expected links at most. */
const FORM_WEIGHTS = { inflected: 30, other: 0.3 };
const MOST_FOUND = { exact: 255, other: 12 };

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
  const shard = await pack.shard(pack.shardOf(key));
  if (reach !== 'phrase') list.add('', Route.completed, completions(shard, base));
  else forms.push(...derivations(pack.words, base, forms));
  if (!list.isNamed) {
    forms.push(...rewordings(base, reach !== 'phrase'));
    for (const form of misspellings(shard, base)) list.add(form, Route.misspelt, shard.lookup(form));
  }
  await add(forms);
  return list.finish();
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
      this.isNamed ||= whole && (weight >= VOUCHED || !(entry.sources & Source.unlisted));
    }
  }

  finish(): Found[] {
    const list = [...this.byEntity.values()];
    for (const found of list) found.prior /= this.weight || 1;
    return list.sort((a, b) => b.prior - a.prior);
  }
}
