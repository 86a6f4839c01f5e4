import type { DocumentRecord } from '../../src/formats/document.ts';
import { InputError } from '../../src/input-error.ts';
import type { Engine } from '../../src/linker/linker.ts';
import { Flag } from '../../src/pack/records.ts';
import { type Random, shuffle } from '../../src/random.ts';
import { type Target, Targets } from '../../src/scoring/targets.ts';
import { type Lesson, lessonOf } from './lessons.ts';
import { variantsOf } from './variants.ts';

const FOLDS = 4;

/** This share of the documents is held back from the models, to fit the stacking and the calibration on. */
const HELD_BACK = 1 / 7;

/** A small file is repeated, varied anew each time, up to half the size of the largest or this often. */
const MOST_COPIES = 5;

/** A file with no NIL counts for less: it marks only the names that have an entity, and a text has others. */
const WEIGHT_WITHOUT_NIL = { taught: 0.5, heldBack: 0.2 };

export interface Corpus {
  documents: DocumentRecord[];
  /** The pack's names were counted from these documents, so they must be learnt out of fold. */
  counted: boolean;
}

/** Lessons that are prepared together, as if the pack had never seen the documents in `unseen`. */
export interface Fold {
  unseen: DocumentRecord[];
  taught: Lesson[];
  heldBack: Lesson[];
}

export interface CourseSettings {
  /** Mentions taken from each file, at most. */
  limit?: number;
  includeBulk?: boolean;
}

/** Each fold takes a run of each file and holds back its end, since neighbouring documents share their names. */
export async function courseOf(
  engine: Engine,
  corpora: readonly Corpus[],
  { limit = Infinity, includeBulk }: CourseSettings,
  random: Random,
): Promise<Fold[]> {
  const targets = new Targets(engine);
  const people = new Set<Target>();
  const chance = { random, isPerson: (target: Target): boolean => people.has(target) };
  const folds = Array.from({ length: FOLDS }, (): Fold => ({ unseen: [], taught: [], heldBack: [] }));
  const sizes = corpora.map(({ documents }) =>
    documents.reduce((sum, { mentions = [] }) => sum + mentions.length, 0),
  );
  const largest = Math.min(limit, Math.max(...sizes));
  let answers = 0;
  for (const [c, { documents, counted }] of corpora.entries()) {
    const copies = Math.min(MOST_COPIES, Math.max(1, Math.round(largest / sizes[c] / 2)));
    const hasNil = documents.some(({ mentions }) => mentions?.some(({ title }) => title === null));
    for (const [i, document] of documents.entries()) {
      const place = (i * FOLDS) / documents.length;
      const fold = folds[Math.floor(place)];
      if (counted) fold.unseen.push(document);
      if (random() * sizes[c] > limit) continue;
      const lesson = await lessonOf(document, targets, includeBulk);
      const answered = lesson.mentions.filter(({ right }) => right !== undefined && !right?.unknown);
      if (answered.length === 0) continue;
      answers += answered.length;
      for (const { right } of answered) if (right && (await isPerson(engine, right))) people.add(right);
      const part = place % 1 < 1 - HELD_BACK ? 'taught' : 'heldBack';
      const weight = hasNil ? 1 : WEIGHT_WITHOUT_NIL[part];
      for (let copy = 0; copy < copies; copy++) {
        fold[part].push(...variantsOf(lesson, chance).map((variant) => ({ ...variant, weight })));
      }
    }
  }
  if (answers === 0) {
    throw new InputError(
      'There is nothing to learn from: no mention is linked to an entity of the pack, or marked NIL. ' +
        'Suggestions never count, and links accepted in bulk only with --include-bulk.',
    );
  }
  for (const { taught } of folds) shuffle(taught, random);
  return folds;
}

async function isPerson({ packs }: Engine, { namespace, id }: Target): Promise<boolean> {
  const pack = packs.find((pack) => pack.namespace === namespace);
  const index = await pack?.find(id);
  return pack !== undefined && index !== undefined && ((await pack.record(index)).flags & Flag.person) > 0;
}
