import type { EntityRef } from '../linker/types.ts';
import { fold } from '../text/fold.ts';
import type { Query } from './find-name.ts';
import { LONGEST_NAME, type Marked, type Scope } from './scope.ts';

type Casing = 'lower' | 'capitalised' | 'upper';

/** The mentions of a scope that are written alike. They share their candidates. */
export interface Name extends Query {
  /** As the first of them is written. */
  surface: string;
  words: string[];
  casing: Casing;
  mentions: Marked[];
  fixed?: EntityRef | null;
  remembered?: EntityRef[];
}

const POSSESSIVE = /.['’]s$/i;

function casingOf(surface: string): Casing {
  if (!/\p{Lu}/u.test(surface)) return 'lower';
  return /\p{Ll}/u.test(surface) ? 'capitalised' : 'upper';
}

/** In order of first mention. A decided mention shares a name only with those decided alike. */
export function namesOf({ section, uncased }: Scope): Name[] {
  const names = new Map<string, Name>();
  for (const mention of section.mentions) {
    const { start, end, fixed, remembered } = mention;
    const surface = section.text.slice(start, Math.min(end, start + LONGEST_NAME));
    const key = fold(surface);
    const casing = casingOf(surface);
    const reach = POSSESSIVE.test(surface)
      ? 'possessive'
      : casing === 'lower' && !uncased
        ? 'phrase'
        : 'name';
    const known =
      fixed !== undefined || remembered?.length ? JSON.stringify([fixed === null, fixed, remembered]) : '';
    const id = `${key}\t${casing}${reach}${known}`;
    const name = names.get(id);
    if (name) name.mentions.push(mention);
    else
      names.set(id, {
        key,
        reach,
        surface,
        words: key.split(' '),
        casing,
        mentions: [mention],
        fixed,
        remembered,
      });
  }
  return [...names.values()];
}
