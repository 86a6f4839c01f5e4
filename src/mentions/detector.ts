import type { DetectOptions } from '../linker/types.ts';
import type { Pack } from '../pack/pack.ts';
import type { Span } from '../text/span.ts';
import { tagCommonNouns } from './common-nouns.ts';
import { Gazetteer } from './gazetteer.ts';
import { termScanner, type Words } from './lexicon.ts';
import { joinEndings } from './name-endings.ts';
import { tagOwnNames } from './own-names.ts';
import { read } from './reading.ts';
import { Tagger } from './tagger.ts';
import { bestTags, taggedSpans } from './tags.ts';

export interface Detector {
  /** The mentions of a text in reading order, in UTF-16 units. They never overlap. */
  detect(text: string, options?: DetectOptions): Span[];
}

/** What mention finding reads of a pack: its core alone. */
export interface Core extends Pick<Pack, 'core' | 'weights'> {
  words: Words;
}

/** The first trained pack's tagger, with the names of every pack made from an entity file. */
export function loadDetector(packs: readonly Core[]): Detector | undefined {
  const ownNames = packs.flatMap((pack) => pack.core('names') ?? []).map((file) => new Gazetteer(file));
  for (const pack of packs) {
    const [gazetteer, weights] = [pack.core('gazetteer'), pack.weights('detector')];
    if (!gazetteer || !weights) continue;
    return detectorOf(Gazetteer.of(gazetteer), new Tagger(weights), pack.words, ownNames);
  }
  return undefined;
}

function detectorOf(gazetteer: Gazetteer, tagger: Tagger, words: Words, ownNames: Gazetteer[]): Detector {
  const scanner = termScanner(gazetteer, words);
  return {
    detect(text: string, options?: DetectOptions): Span[] {
      const reading = read(scanner.scan(text), gazetteer);
      const tags = bestTags(tagger.score(reading), tagger.transitions, reading.open);
      joinEndings(reading, gazetteer, tags);
      for (const names of ownNames) tagOwnNames(reading, names, tags);
      if (options?.commonNouns) tagCommonNouns(reading, gazetteer, tags);
      return taggedSpans(reading, tags);
    },
  };
}
