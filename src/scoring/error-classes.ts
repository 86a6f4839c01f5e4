import { bisect } from '../text/bisect.ts';
import { fold } from '../text/fold.ts';
import type { Span } from '../text/span.ts';
import { bareTitle } from '../text/titles.ts';
import type { Judgement } from './judge.ts';
import type { Target, Targets } from './targets.ts';

/** A wrong answer falls in the first class that fits it. */
export const ERROR_CLASSES = {
  'wrong-span': { name: 'Wrong span', meaning: 'A gold mention was found with other bounds.' },
  undetected: { name: 'Not found', meaning: 'A gold mention was not found, or got no answer.' },
  spurious: { name: 'Spurious', meaning: 'A span was marked that is not a gold mention.' },
  'missed-nil': { name: 'Should be NIL', meaning: 'A mention of no known entity was linked.' },
  'false-nil': { name: 'Wrongly NIL', meaning: 'NIL was the answer, and no wrong candidate stood first.' },
  'not-in-pack': { name: 'Not in the pack', meaning: 'The pack does not have the gold entity.' },
  'candidate-missing': { name: 'Candidate missing', meaning: 'The name did not lead to the gold entity.' },
  'candidate-pruned': { name: 'Candidate pruned', meaning: 'The gold entity was retrieved, then cut.' },
  demonym: { name: 'Demonym', meaning: 'A word such as “Danish”: the country, its people or its language.' },
  metonymy: { name: 'Metonymy', meaning: 'A place’s name stood for a team or institution, or did not.' },
  'partial-name': { name: 'Partial name', meaning: 'The mention is only a part of the entity’s name.' },
  'rare-entity': { name: 'Rare entity', meaning: 'A better-known entity was chosen.' },
  other: { name: 'Other', meaning: 'Another entity was chosen, for none of these reasons.' },
} as const;
export type ErrorClass = keyof typeof ERROR_CLASSES;

const DEMONYM_ENDING = /(?:ans?|ese|ish|[^t]ch|utch|ic|[^s]is?|ek)$/;
const NATIONAL = /\b(?:people|language|nationality|ethnic group)\b/i;
const INSTITUTION =
  /\b(?:team|club|[A-Z]\.?F\.?C|F\.?C|government|parliament|university|exchange|football|rugby)\b/i;

/** Sets `error` on each wrong judgement of one document. */
export async function classifyErrors(
  judgements: readonly Judgement[],
  textOf: (span: Span) => string,
  targets: Pick<Targets, 'linksTo'>,
): Promise<void> {
  const overlapsExtra = overlapTest(judgements.filter(({ gold }) => gold === undefined));
  const classify = async (judgement: Judgement): Promise<ErrorClass> => {
    const { gold, first, found, answer, rank, listed, retrieved } = judgement;
    if (gold === undefined) return 'spurious';
    if (answer === undefined) return !found && overlapsExtra(judgement) ? 'wrong-span' : 'undetected';
    if (gold === null) return 'missed-nil';
    if (rank === 1 || (!listed && !first)) return 'false-nil';
    if (gold.unknown) return 'not-in-pack';
    if (!first || (listed && rank === 0)) return retrieved ? 'candidate-pruned' : 'candidate-missing';
    return classifyChoice(fold(textOf(judgement)), gold, first, targets);
  };
  const wrong = judgements.filter(({ right }) => !right);
  const classes = await Promise.all(wrong.map(classify));
  for (const [i, judgement] of wrong.entries()) judgement.error = classes[i];
}

async function classifyChoice(
  name: string,
  gold: Target,
  chosen: Target,
  targets: Pick<Targets, 'linksTo'>,
): Promise<ErrorClass> {
  if (isDemonym(name, gold) || isDemonym(name, chosen)) return 'demonym';
  if (standsFor(name, gold) || (nameOf(gold) === name && standsFor(name, chosen))) return 'metonymy';
  if (isPartOf(name, nameOf(gold))) return 'partial-name';
  const [goldLinks, chosenLinks] = await Promise.all([targets.linksTo(gold), targets.linksTo(chosen)]);
  return goldLinks < chosenLinks ? 'rare-entity' : 'other';
}

function nameOf({ title }: Target): string {
  return fold(bareTitle(title));
}

/** "Danish" beside "Danish language", "Kenyan" beside "Kenya", or "German" beside "Germans". */
function isDemonym(name: string, entity: Target): boolean {
  if (!DEMONYM_ENDING.test(name)) return false;
  const own = nameOf(entity);
  if (own.startsWith(name) && NATIONAL.test(entity.title)) return true;
  const stem = name.replace(DEMONYM_ENDING, '').replace(/i$/, '');
  const sameLength = own.split(' ').length === name.split(' ').length;
  return own !== name && sameLength && stem.length >= 2 && own.startsWith(stem);
}

/** "England" for "England cricket team". A club's own short name, with only its "F.C." gone, counts too. */
function standsFor(name: string, entity: Target): boolean {
  return isPartOf(name, nameOf(entity)) && INSTITUTION.test(`${entity.title} ${organisation(entity)}`);
}

/** A label names a body only by its last word: "football club", but not "football manager". */
function organisation({ label = '' }: Target): string {
  return /\b(?:team|club)$/.exec(label)?.[0] ?? '';
}

function isPartOf(part: string, whole: string): boolean {
  const words = whole.split(' ');
  return part !== whole && part.split(' ').every((word) => words.includes(word));
}

/** The spans are sorted by start. */
function overlapTest(spans: readonly Span[]): (span: Span) => boolean {
  let furthest = 0;
  const reach = spans.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  return ({ start, end }) => reach[bisect(spans.length, (i) => spans[i].start < end) - 1] > start;
}
