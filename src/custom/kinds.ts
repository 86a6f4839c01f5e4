import { hashKey } from '../mentions/forms.ts';
import { capitalsOf, type Dictionary, Role, roleOf } from '../mentions/gazetteer.ts';
import { Flag } from '../pack/records.ts';
import { fold } from '../text/fold.ts';
import { isCommonNoun, spokenName } from './names.ts';

const TWO_OR_THREE_NAMES = /^\p{Lu}\S*(?: \S+)? \p{Lu}\P{Lu}\S*$/u;
/** Many given names are more often surnames. */
const GIVEN_ROLES: number[] = [Role.first, Role.last];

/** What a name's spelling says of its entity, as a `Flag`. The models treat these kinds differently. */
export function kindFlagOf(name: string, gazetteer?: Dictionary): number {
  const spoken = spokenName(name);
  if (isCommonNoun(spoken)) return Flag.concept;
  if (!gazetteer || !TWO_OR_THREE_NAMES.test(spoken)) return 0;
  const entries = fold(spoken)
    .split(' ')
    .map((word) => gazetteer.get(hashKey(word)));
  const [first, last] = [entries[0], entries[entries.length - 1]];
  const isGivenName = capitalsOf(first) >= 6 && GIVEN_ROLES.includes(roleOf(first));
  const isSurname = capitalsOf(last) === 0 || capitalsOf(last) >= 5;
  return isGivenName && isSurname ? Flag.person : 0;
}
