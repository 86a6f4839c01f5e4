import { Source } from '../pack/records.ts';
import { fold } from '../text/fold.ts';
import { bareTitle } from '../text/titles.ts';
import type { OwnEntity } from './entities.ts';

const LEGAL_FORM = /,? (?:inc|ltd|limited|llc|llp|plc|corp|corporation|co|gmbh|ag|s\.?a|n\.?v|b\.?v)\.?$/i;
const INVERTED = /^([^,()]+), ([^,()]+)$/;
const CAPITALISED = /^\p{Lu}/u;
const ENDS_IN_NOUN = /(?:^| )[a-z]{3,}$/;

/** "Valve seat", but not "Tarn Works". */
export function isCommonNoun(name: string): boolean {
  return ENDS_IN_NOUN.test(name);
}

/** "Mira Osei" for "Osei, Mira", and "Heron" for "Heron (pump)" or "Heron Ltd". */
export function spokenName(name: string): string {
  return bareTitle(name.replace(LEGAL_FORM, '').replace(INVERTED, '$2 $1'));
}

/** The names as they would stand in a text, each with its `Source`. */
export function writtenNames({ name, aliases }: OwnEntity): [name: string, source: number][] {
  const names: [string, number][] = [[name, Source.title]];
  for (const alias of aliases) names.push([alias, Source.alias]);
  const plain = name.replace(LEGAL_FORM, '');
  const inverted = INVERTED.exec(plain);
  if (inverted) names.push([`${inverted[2]} ${inverted[1]}`, Source.alias]);
  const bare = bareTitle(plain);
  if (bare !== name) names.push([bare, Source.bare]);
  const nouns = names.filter(([written]) => isCommonNoun(written));
  return [...names, ...nouns.map(([noun]): [string, number] => [pluralOf(noun), Source.alias])];
}

function pluralOf(noun: string): string {
  if (/[^aeiou]y$/.test(noun)) return `${noun.slice(0, -1)}ies`;
  return /(?:s|x|z|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

/** What a capitalised name is shortened to. These find candidates, but not mentions. */
function shortNames(name: string): [name: string, source: number][] {
  const words = bareTitle(name.replace(LEGAL_FORM, '')).split(' ');
  const capitalised = words.filter((word) => CAPITALISED.test(word));
  if (capitalised.length < 2 || capitalised.length > 6) return [];
  const names: [string, number][] = [[words[0], Source.leading]];
  const last = words[words.length - 1];
  if (words.length <= 3 && CAPITALISED.test(last)) names.push([last, Source.surname]);
  if (capitalised.length >= 3) names.push([capitalised.map(([initial]) => initial).join(''), Source.acronym]);
  return names.filter(([short]) => short.length > 2);
}

/** The folded names that lead to an entity, each with its `Source` bits. */
export function keysOf(entity: OwnEntity): Map<string, number> {
  const keys = new Map<string, number>();
  for (const [name, source] of [...writtenNames(entity), ...shortNames(entity.name)]) {
    const key = fold(name);
    if (key) keys.set(key, (keys.get(key) ?? 0) | source);
  }
  return keys;
}
