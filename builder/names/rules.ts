import { Flag, Source } from '../../src/pack/records.ts';
import { fold } from '../../src/text/fold.ts';
import { bareTitle } from '../../src/text/titles.ts';

/** Below these fames an entity is not looked for under a part of its name, or under its initials. */
const LEAST_FAME = { surname: 14, part: 17, givenName: 24, acronym: 20, word: 24 };
const PARTICLES = new Set('al bin da de del della den der di du el la le van von'.split(' '));
const GENERATIONS = new Set(['jr', 'sr', 'ii', 'iii', 'iv']);
const FUNCTION_WORDS = new Set('a an and at de for in of on the to'.split(' '));
/** What running text leaves off the end of a company's or a club's name. */
const FORMS = new Set(
  'ab afc ag co company corp corporation fc group holdings inc limited ltd nv plc rfc sa'.split(' '),
);
const NATIONAL_TEAM = /^(.+?) (?:(?:mens|womens|national|davis cup|fed cup|olympic)\b.*|cricket) team$/;
const NUMBERED = /^(?:\d{4}|List of)\b/;

export interface Named {
  title: string;
  flags: number;
  fame: number;
}

type Add = (words: readonly string[], source: number) => void;

/** The names that follow from a title alone, with the `Source` bits of each. */
export function namesFromTitle(entity: Named): Map<string, number> {
  const { title, flags } = entity;
  const own = fold(title);
  const names = new Map<string, number>();
  const add: Add = (words, source) => {
    const key = words.join(' ');
    if (key.length > 1 && key !== own) names.set(key, (names.get(key) ?? 0) | source);
  };
  const bare = bareTitle(title);
  const words = fold(bare).split(' ');
  if (NUMBERED.test(title) && !(flags & Flag.team)) return names;
  add(words, Source.bare);
  const country = NATIONAL_TEAM.exec(own)?.[1];
  if (country) add([country], Source.team);
  else if (words.length > 1 && flags & Flag.person) addPersonal(words, entity, add);
  else if (words.length > 1) addParts(words, bare, entity, add);
  return names;
}

function addPersonal(all: string[], { fame }: Named, add: Add): void {
  const words = GENERATIONS.has(all[all.length - 1]) ? all.slice(0, -1) : all;
  const last = words.length - 1;
  if (words !== all) add(words, Source.reworded);
  if (fame >= LEAST_FAME.givenName) add([words[0]], Source.leading);
  if (fame < LEAST_FAME.surname) return;
  add([words[last]], Source.surname);
  const particle = words.findIndex((word, at) => at > 0 && PARTICLES.has(word));
  if (particle > 0) add(words.slice(particle), Source.surname);
  else if (last > 1 && words[0].length > 1) add([words[0], words[last]], Source.reworded);
  if (last > 1 && words[1].length > 1 && fame >= LEAST_FAME.part) add(words.slice(1), Source.trailing);
}

function addParts(all: string[], bare: string, { flags, fame }: Named, add: Add): void {
  const capitalised = bare.split(/[ -]/).filter((word) => /^\p{Lu}/u.test(word));
  const words = all[0] === 'the' ? all.slice(1) : all;
  const content = words.filter((word) => !FUNCTION_WORDS.has(word));
  const isName = capitalised.length >= content.length;
  if (
    fame >= LEAST_FAME.acronym &&
    content.length >= 2 &&
    content.length <= 6 &&
    (isName || (flags & Flag.concept && content.length > 2))
  ) {
    // "Department of Defense" is "DoD", and "Bank of England" is "BoE".
    for (const spelt of words.length === 3 ? [content, words] : [content])
      add([spelt.map((word) => Array.from(word)[0]).join('')], Source.acronym);
  }
  // "Higgs boson", "Carnegie Mellon University"
  if (fame >= LEAST_FAME.word && words.length <= 4 && (isName || !(flags & Flag.concept))) {
    for (const word of capitalised.slice(0, -1).concat(isName ? [] : capitalised)) {
      if (word.length > 3) add([fold(word)], Source.leading);
    }
  }
  if (!isName) return;
  const part = (kept: string[], source: number): void => {
    if (!FUNCTION_WORDS.has(kept[0]) && !FUNCTION_WORDS.has(kept[kept.length - 1])) add(kept, source);
  };
  const team = flags & Flag.team ? Source.team : 0;
  if (FORMS.has(words[words.length - 1]) && words.length > 1)
    part(words.slice(0, -1), Source.reworded | team);
  if (team) for (const word of content) if (word.length > 3) add([word], team);
  if (fame < LEAST_FAME.part && !team) return;
  if (words !== all) add(words, Source.reworded);
  if (words.length < 2 || words.length > 5) return;
  for (const length of new Set([1, 2, words.length - 1])) {
    if (length < words.length) part(words.slice(0, length), Source.leading | team);
  }
  part(words.slice(1), Source.trailing | team);
  // "Supreme Court of Florida" is also "Florida Supreme Court", and "United States Senate" is "Senate".
  const of = words.lastIndexOf('of');
  if (of > 0) part([...words.slice(of + 1), ...words.slice(0, of)], Source.reworded);
  if (words.length > 2) part(words.slice(2), Source.trailing | team);
}
