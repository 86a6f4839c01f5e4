import type { DetectOptions } from '../linker/types.ts';
import type { Span } from '../text/span.ts';
import { tagCommonNouns } from './common-nouns.ts';
import { Gazetteer } from './gazetteer.ts';
import { termScanner, type Words } from './lexicon.ts';
import { read } from './reading.ts';
import { decodeWeights, Tagger } from './tagger.ts';
import { bestTags, taggedSpans } from './tags.ts';

export interface Detector {
  /** The mentions of a text in reading order, in UTF-16 units. They never overlap. */
  detect(text: string, options?: DetectOptions): Span[];
}

export interface DetectorFiles {
  gazetteer: Uint8Array;
  weights: Uint8Array;
  words: Words;
}

export function loadDetector(files: DetectorFiles): Detector {
  const gazetteer = new Gazetteer(files.gazetteer);
  const scanner = termScanner(gazetteer, files.words);
  const tagger = new Tagger(decodeWeights(files.weights));
  return {
    detect(text: string, options?: DetectOptions): Span[] {
      const reading = read(scanner.scan(text), gazetteer);
      const tags = bestTags(tagger.score(reading), tagger.weights.transitions);
      if (options?.commonNouns) tagCommonNouns(reading, tags);
      return taggedSpans(reading, tags);
    },
  };
}
