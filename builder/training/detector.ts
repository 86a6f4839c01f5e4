import type { DocumentRecord } from '../../src/formats/document.ts';
import { InputError } from '../../src/input-error.ts';
import type { Core } from '../../src/mentions/detector.ts';
import { Gazetteer } from '../../src/mentions/gazetteer.ts';
import { termScanner } from '../../src/mentions/lexicon.ts';
import { type Reading, read } from '../../src/mentions/reading.ts';
import { encodeWeights, Tagger } from '../../src/mentions/tagger.ts';
import { type Random, seededRandom, shuffle } from '../../src/random.ts';
import { completed } from './detector-completion.ts';
import { excerpt, fragment, restyled } from './detector-copies.ts';
import { Crf } from './detector-crf.ts';
import { isComplete, isGuessable, type Labelled, labelled, tagsOf } from './detector-labels.ts';

const TEACHER_EPOCHS = 5;
const EPOCHS = 16;
/** These last epochs teach only the features that are kept. */
const PRUNED_EPOCHS = 4;
/** About 400 kB. */
const MOST_FEATURES = 90_000;
/** Each epoch takes all the complete documents, and up to this many characters of each other corpus. */
const OTHERS_AN_EPOCH = 2_000_000;

const CHARACTERS_AN_EXCERPT = 1500;
/** The share of excerpts that also teach as fragments. */
const FRAGMENTS = 0.7;

/**
 * Learns the mention finder's weights. A first tagger learns from the corpora whose names are all
 * labelled, and fills in the labels of the others; the second learns from both, in many styles.
 */
export function trainDetector(
  pack: Omit<Core, 'weights'>,
  corpora: DocumentRecord[][],
  seed = 1,
): Uint8Array {
  const file = pack.core('gazetteer');
  if (!file) throw new InputError('This pack has no gazetteer, which mention finding needs. Build it again.');
  const gazetteer = new Gazetteer(file);
  const scanner = termScanner(gazetteer, pack.words);
  const readingOf = ({ text }: Labelled): Reading => read(scanner.scan(text), gazetteer);
  const random = seededRandom(seed);
  const teach = (crf: Crf, lessons: Labelled[]): void => {
    for (const lesson of shuffle(lessons, random)) {
      const reading = readingOf(lesson);
      crf.learn(
        reading,
        tagsOf(
          reading,
          lesson.spans.filter((span) => isGuessable(reading, span)),
        ),
      );
    }
  };

  const all = corpora.map((documents) => documents.filter(({ mentions }) => mentions).map(labelled));
  const partial = all.filter((corpus) => !isComplete(corpus, readingOf));
  const complete = all.filter((corpus) => !partial.includes(corpus)).flat();
  const teacher = new Crf(random);
  // With nothing better, the teacher takes partial labels at their word.
  const lessons = complete.length > 0 ? complete : sample(partial.flat(), random);
  for (let epoch = 0; epoch < TEACHER_EPOCHS; epoch++) teach(teacher, lessons);
  teacher.prune(MOST_FEATURES);
  const tagger = new Tagger(encodeWeights(teacher.weights()));
  const filled = partial.map((corpus) =>
    corpus.map((lesson) => completed(lesson, readingOf(lesson), tagger)),
  );

  const crf = new Crf(random);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    if (epoch === EPOCHS - PRUNED_EPOCHS) crf.prune(MOST_FEATURES);
    const originals = [...complete, ...filled.flatMap((corpus) => sample(corpus, random))];
    const excerpts = originals.flatMap((lesson) =>
      Array.from({ length: Math.ceil(lesson.text.length / CHARACTERS_AN_EXCERPT) }, () =>
        excerpt(lesson, random),
      ),
    );
    const fragments = excerpts.filter(() => random() < FRAGMENTS).map((lesson) => fragment(lesson, random));
    teach(
      crf,
      [...originals, ...excerpts, ...fragments].map((lesson) => restyled(lesson, random)),
    );
  }
  return encodeWeights(crf.weights());
}

function sample(documents: Labelled[], random: Random): Labelled[] {
  let left = OTHERS_AN_EPOCH;
  return shuffle(documents, random).filter(({ text }) => {
    left -= text.length;
    return left + text.length > 0;
  });
}
