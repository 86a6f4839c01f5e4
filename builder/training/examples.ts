import type { Batch } from '../../src/candidates/batch.ts';
import { FEATURES, featureIndex } from '../../src/candidates/features.ts';
import { OPTION_FEATURES } from '../../src/candidates/option-features.ts';
import type { Engine } from '../../src/linker/linker.ts';
import { type Labelled, NIL, NOT_OFFERED } from '../../src/models/learning/labelled.ts';
import type { Example } from '../../src/models/learning/rankers.ts';
import { PackFileError } from '../../src/pack/source.ts';
import { sameTarget } from '../../src/scoring/targets.ts';
import type { Fold } from './course.ts';
import { isChoice } from './fit.ts';
import type { Lesson, LessonMention } from './lessons.ts';

/** Lessons prepared in one call. */
const LESSONS_A_BATCH = 400;

/** The pruner is small, and this many names teach it all that it can learn. */
const PRUNER_NAMES = 120_000;

/** How much a label counts where we made its mention up, and where it is of a kind that misleads. */
const INVENTED_WEIGHT = 0.5;
const DOUBTFUL_WEIGHT = 0.15;

type Unseen = Awaited<ReturnType<Engine['countUnseen']>>;
type OnProgress = (share: number) => void;

/** Goes through some of each fold's lessons a batch at a time, out of fold. */
async function eachBatch<T>(
  engine: Engine,
  folds: readonly Fold[],
  lessonsOf: (fold: Fold) => Lesson[],
  make: (lessons: Lesson[], unseen: Unseen) => Promise<T>,
  onProgress?: OnProgress,
): Promise<T[]> {
  const made: T[] = [];
  for (const [f, fold] of folds.entries()) {
    const unseen = await engine.countUnseen(fold.unseen);
    const lessons = lessonsOf(fold);
    for (let at = 0; at < lessons.length; at += LESSONS_A_BATCH) {
      made.push(await make(lessons.slice(at, at + LESSONS_A_BATCH), unseen));
      onProgress?.((f + at / lessons.length) / folds.length);
    }
  }
  return made;
}

function teaches({ right, fixed }: LessonMention): boolean {
  return right !== undefined && fixed === undefined;
}

export async function prunerExamples(
  engine: Engine,
  folds: readonly Fold[],
  onProgress?: OnProgress,
): Promise<Example[]> {
  const mentions = folds
    .flatMap(({ taught }) => taught)
    .reduce((sum, lesson) => sum + lesson.mentions.length, 0);
  const some = ({ taught }: Fold): Lesson[] =>
    taught.slice(0, Math.ceil((taught.length * PRUNER_NAMES) / mentions));
  const examplesOf = async (lessons: Lesson[], unseen: Unseen): Promise<Example[]> => {
    const examples: Example[] = [];
    for (const { request, indices, ids, rows } of await engine.retrieve(lessons, { unseen })) {
      const answered = indices.map((index) => lessons[request].mentions[index]).filter(teaches);
      const rights = answered.flatMap(({ right }) => right ?? []);
      const labels = await Promise.all(
        rights.map(async (right) => ids.indexOf((await engine.idOf(right)) ?? -1)),
      );
      for (const label of new Set(labels)) examples.push({ rows, label, weight: 1 });
    }
    return examples.filter(isChoice(OPTION_FEATURES.length));
  };
  return (await eachBatch(engine, folds, some, examplesOf, onProgress)).flat();
}

/** The lessons as the models see them when they link, with the right answers. */
export async function labelledOf(engine: Engine, lessons: Lesson[], unseen?: Unseen): Promise<Labelled> {
  const { batch, mentions } = await engine.prepare(lessons, { unseen });
  const labels = new Int32Array(batch.mentions);
  const weights = new Float32Array(batch.mentions);
  for (const [m, { request, index, candidates, failed }] of mentions.entries()) {
    if (failed) throw new PackFileError(failed);
    const { mentions: asked, weight = 1 } = lessons[request];
    const mention = asked[index];
    const { right, invented } = mention;
    const slot = right ? candidates.findIndex((candidate) => sameTarget(right, candidate)) : -1;
    labels[m] = slot >= 0 ? slot : right ? NOT_OFFERED : NIL;
    if (teaches(mention)) weights[m] = weight * (invented ? INVENTED_WEIGHT : 1);
  }
  return { batch, labels, weights };
}

/**
 * Two kinds of link say little about what a name means. One leads to a title that only links vouch for, which
 * is often an old name of a rival. The other is an editor's pointer: "critics" for "Criticism of Facebook".
 */
function trustIn({ features, slots }: Batch, mention: number, slot: number): number {
  const has = (name: string): boolean =>
    features[(mention * slots + slot) * FEATURES.length + featureIndex(name)] > 0;
  const isPointer = has('lowerCase') && !has('uncasedText') && has('extraTitleWords');
  return isPointer || has('unlistedBesideListed') ? DOUBTFUL_WEIGHT : 1;
}

function discounted({ batch, labels, weights }: Labelled): Labelled {
  const trusted = weights.map((weight, m) =>
    labels[m] < 0 ? weight : weight * trustIn(batch, m, labels[m]),
  );
  return { batch, labels, weights: trusted };
}

/** Held-back labels are never discounted, or the calibration would overlook the errors made on them. */
export function labelledFolds(
  engine: Engine,
  folds: readonly Fold[],
  part: 'taught' | 'heldBack',
  onProgress?: OnProgress,
): Promise<Labelled[]> {
  return eachBatch(
    engine,
    folds,
    (fold) => fold[part],
    async (lessons, unseen) => {
      const labelled = await labelledOf(engine, lessons, unseen);
      return part === 'taught' ? discounted(labelled) : labelled;
    },
    onProgress,
  );
}
