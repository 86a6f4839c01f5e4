import type { DocumentRecord } from '../../src/formats/document.ts';
import { InputError } from '../../src/input-error.ts';
import { Gazetteer } from '../../src/mentions/gazetteer.ts';
import { termScanner, type Words } from '../../src/mentions/lexicon.ts';
import { type Reading, read } from '../../src/mentions/reading.ts';
import { encodeWeights, Tagger } from '../../src/mentions/tagger.ts';
import { type Random, seededRandom, shuffle } from '../../src/random.ts';
import { restyled } from './detector-copies.ts';
import { Crf } from './detector-crf.ts';
import { completed, isComplete, type Labelled, labelled, tagsOf } from './detector-labels.ts';

const TEACHER_EPOCHS = 5;
const EPOCHS = 16;
/** Each epoch takes all the complete documents, and this many characters of the others. */
const OTHERS_AN_EPOCH = 2_500_000;

interface Knowledge {
  core(part: string): Uint8Array | undefined;
  words: Words;
}

/**
 * Learns the mention finder's weights. A first tagger learns from the documents whose names are all
 * labelled, and fills in the labels of the others; the second learns from both, in many styles.
 */
export function trainDetector(pack: Knowledge, documents: DocumentRecord[], seed = 1): Uint8Array {
  const file = pack.core('gazetteer');
  if (!file) throw new InputError('This pack has no gazetteer, which mention finding needs. Build it again.');
  const gazetteer = new Gazetteer(file);
  const scanner = termScanner(gazetteer, pack.words);
  const readingOf = ({ text }: Labelled): Reading => read(scanner.scan(text), gazetteer);
  const random = seededRandom(seed);
  const teach = (crf: Crf, lessons: Labelled[]): void => {
    for (const lesson of shuffle(lessons, random)) {
      const reading = readingOf(lesson);
      crf.learn(reading, tagsOf(reading, lesson.spans));
    }
  };

  const complete: Labelled[] = [];
  const partial: Labelled[] = [];
  for (const document of documents.filter(({ mentions }) => mentions).map(labelled)) {
    (isComplete(document, readingOf(document)) ? complete : partial).push(document);
  }
  const teacher = new Crf(random);
  // With nothing better, the teacher takes partial labels at their word.
  const lessons = complete.length > 0 ? complete : sample(partial, random);
  for (let epoch = 0; epoch < TEACHER_EPOCHS; epoch++) teach(teacher, lessons);
  const tagger = new Tagger(teacher.weights());
  const filled = partial.map((document) => completed(document, readingOf(document), tagger));

  const crf = new Crf(random);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const originals = [...complete, ...sample(filled, random)];
    teach(
      crf,
      originals.map((document) => restyled(document, random)),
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
