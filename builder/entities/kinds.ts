import { Flag } from '../../src/pack/records.ts';
import { fold } from '../../src/text/fold.ts';
import { bareTitle } from '../../src/text/titles.ts';
import type { Database } from '../database.ts';
import { detached } from '../rows.ts';

/** A label that tells of a team. */
const TEAM_LABEL = '\\b(team|club)\\b';
/** Titles that are not a name with capitals throughout are never people. */
const PERSONAL_NAME = /^\p{Lu}[\p{L}.'’-]*(?: (?:\p{Ll}{1,3}[ '’-]){0,2}\p{Lu}[\p{L}.'’-]*){1,3}$/u;
/** A clue seen in few titles is pulled toward no opinion, as if by this many more. */
const SMOOTHING = 1.5;

/** Naive Bayes over the words of titles. It spreads a kind from the described entities to the rest. */
class TitleClassifier {
  private readonly clues = new Map<string, { yes: number; all: number }>();
  private yes = 1;
  private all = 2;

  learn(clues: string[], answer: boolean): void {
    this.yes += Number(answer);
    this.all++;
    for (const clue of clues) {
      const seen = this.clues.get(clue);
      if (!seen) this.clues.set(detached(clue), { yes: Number(answer), all: 1 });
      else {
        seen.yes += Number(answer);
        seen.all++;
      }
    }
  }

  logOdds(clues: string[]): number {
    const base = this.yes / this.all;
    const logit = (share: number): number => Math.log(share / (1 - share));
    let sum = logit(base);
    for (const clue of clues) {
      const seen = this.clues.get(clue);
      if (seen) sum += logit((seen.yes + SMOOTHING * base) / (seen.all + SMOOTHING)) - logit(base);
    }
    return sum;
  }
}

function cluesOf(title: string): string[] {
  const bare = bareTitle(title);
  const words = fold(bare).split(' ');
  const clues = [`first ${words[0]}`, `last ${words.at(-1)}`];
  const qualifier = fold(title.slice(bare.length)).replace(/ ?born \d+/, '');
  if (qualifier) clues.push(`qualifier ${qualifier.split(' ').at(-1)}`);
  return clues;
}

/** Makes `flags`: the bits of `EntityRecord.flags` for each entity. */
export async function flagEntities(database: Database): Promise<void> {
  const from = 'FROM entities JOIN descriptions USING (entity)';
  const isTeam = `(regexp_matches(label, '${TEAM_LABEL}') AND NOT person)`;
  const [people, teams] = [new TitleClassifier(), new TitleClassifier()];
  const examples = `SELECT title, person::INT, ${isTeam}::INT, (label <> '')::INT ${from} WHERE article OR person OR (place AND entity % 3 = 0)`;
  for await (const rows of database.rows(examples)) {
    for (const [title, person, team, labelled] of rows) {
      if (PERSONAL_NAME.test(bareTitle(title))) people.learn(cluesOf(title), person === '1');
      if (labelled === '1') teams.learn(cluesOf(title), team === '1');
    }
  }

  const known = Object.entries({
    listed: 'listed',
    article: 'article',
    person: 'person',
    place: 'place',
    concept: '3 * lower > links',
    team: isTeam,
    estimated: 'estimated',
  }).map(([flag, test]) => `${Flag[flag as keyof typeof Flag]} * (${test})::INT`);
  await database.load('flags', 'entity INT, flags INT', async (write) => {
    for await (const rows of database.rows(`SELECT entity, title, ${known.join(' + ')} ${from}`)) {
      for (const [entity, title, bits] of rows) {
        const flags = Number(bits);
        const clues = cluesOf(title);
        const open = !(flags & (Flag.person | Flag.place | Flag.concept | Flag.team));
        if (open && teams.logOdds(clues) > 0) write(entity, flags | Flag.team);
        else if (open && PERSONAL_NAME.test(bareTitle(title)) && people.logOdds(clues) > -0.7) {
          write(entity, flags | Flag.person);
        } else write(entity, flags);
      }
    }
  });
}
