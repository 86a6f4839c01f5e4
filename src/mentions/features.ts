import { hasCapital, mix, Shape } from './forms.ts';
import { abbreviationOf, acronymOf, capitalsOf, fameOf, linkedOf, roleOf } from './gazetteer.ts';
import type { Term } from './lexicon.ts';
import { Casing, type Reading } from './reading.ts';

/** A feature's code is a slot in the weight table, then a check that tells it from strangers in that slot. */
export const SLOT_BITS = 18;
export const CHECK_BITS = 7;
export const FEATURE_BITS = SLOT_BITS + CHECK_BITS;
/** A token's tag depends on the words this far to either side. */
export const REACH = 2;

/** Collects the codes of one token's features. */
export class Features {
  readonly codes = new Int32Array(128);
  count = 0;

  add(template: number, value: number): void {
    this.codes[this.count++] = mix(value, template) >>> (32 - FEATURE_BITS);
  }
}

/** Shapes beyond `Shape`'s, for words whose capitals, or lack of them, say nothing. */
const IN_HEADLINE = 14;
const IN_CARELESS = 15;

function shapeIn({ shape }: Term, casing: number): number {
  if (casing === Casing.headline && shape <= Shape.initial) return IN_HEADLINE;
  return casing === Casing.careless && shape === Shape.lower ? IN_CARELESS : shape;
}

/** How a word is written, with how it is usually written: 7 bits. */
function lookOf(term: Term, casing: number): number {
  return (shapeIn(term, casing) << 3) | capitalsOf(term.entry);
}

/** What a word says, whatever its neighbours, of the token that it is `offset` places after. */
export function addWordFeatures(features: Features, term: Term, casing: number, offset: number): void {
  const base = 32 * (offset + REACH + 1);
  const { entry, identity } = term;
  const shape = shapeIn(term, casing);
  const look = lookOf(term, casing);
  features.add(base, identity);
  features.add(base + 1, look);
  features.add(base + 2, (term.group << 4) | shape);
  if (Math.abs(offset) === REACH) return;
  features.add(base + 3, (((roleOf(entry) << 1) | abbreviationOf(entry)) << 7) | look);
  features.add(base + 4, mix(identity, shape));
  features.add(base + 5, mix(term.affixes[1], shape));
  features.add(base + 6, (term.rarity << 7) | look);
  if (offset !== 0) return;
  features.add(base + 13, (term.group << 7) | look);
  features.add(base + 7, mix(term.affixes[0], shape));
  features.add(base + 8, mix(term.affixes[2], shape));
  features.add(base + 9, mix(term.affixes[3], shape));
  features.add(base + 10, (((linkedOf(entry) << 2) | fameOf(entry)) << 7) | look);
  features.add(base + 11, (((linkedOf(entry) << 3) | roleOf(entry)) << 4) | shape);
  features.add(base + 12, (((Math.min(term.key.length, 7) << 1) | acronymOf(entry)) << 7) | look);
}

/** What depends on several tokens at once. */
export function addContextFeatures(features: Features, reading: Reading, at: number): void {
  const { forms, casing, opens } = reading;
  const [before, term, after] = [forms[at - 1], forms[at], forms[at + 1]];
  const lookBefore = lookOf(before, casing[at - 1]);
  const look = lookOf(term, casing[at]);
  const lookAfter = lookOf(after, casing[at + 1]);
  const shape = look >> 3;
  const shapes = ((lookBefore >> 3) << 8) | (shape << 4) | (lookAfter >> 3);
  const roles = (roleOf(term.entry) << 3) | roleOf(before.entry);

  features.add(0, (((look << 1) | opens[at]) << 2) | reading.elsewhere[at]);
  features.add(1, (((lookBefore << 7) | look) << 1) | opens[at - 1]);
  features.add(2, (((lookAfter << 7) | look) << 1) | opens[at]);
  features.add(3, (shapes << 4) | shapeIn(forms[at - 2], casing[at - 2]));
  features.add(4, (shapes << 4) | shapeIn(forms[at + 2], casing[at + 2]));
  features.add(5, mix(before.identity, shapes & 255));
  features.add(6, mix(after.identity, shapes >> 4));
  features.add(7, mix(term.identity, shapes));
  features.add(8, (roles << 8) | (shapes >> 4));
  features.add(9, (((roleOf(term.entry) << 3) | roleOf(after.entry)) << 8) | (shapes & 255));
  features.add(10, mix(before.identity, term.identity));
  features.add(11, mix(term.identity, after.identity));
  features.add(22, mix(before.group, (term.group << 8) | (shapes >> 4)));
  features.add(23, mix(after.group, (term.group << 8) | (shapes & 255)));
  if (reading.phrase[at]) addPhraseFeatures(features, reading, at, shape);
  if (reading.breaks[at]) {
    const inPhrase = Number(reading.phrase[at] > 0 && reading.phraseFirst[at] < at);
    features.add(12, (reading.breaks[at] << 1) | inPhrase);
    features.add(13, (reading.breaks[at] << 6) | roles);
    features.add(14, (reading.breaks[at] << 8) | (shapes >> 4));
  }
}

function addPhraseFeatures(features: Features, reading: Reading, at: number, shape: number): void {
  const { forms } = reading;
  const entry = reading.phrase[at];
  const first = reading.phraseFirst[at];
  const last = reading.phraseLast[at];
  const place = ((at === first ? 0 : at === last ? 1 : 2) << 2) | reading.casing[at];
  const written =
    (Number(forms[first].shape !== Shape.lower) << 1) | Number(forms[last].shape !== Shape.lower);
  const flanked = (Number(hasCapital(forms[first - 1])) << 1) | Number(hasCapital(forms[last + 1]));
  const match = (place << 2) | written;
  features.add(16, (match << 3) | capitalsOf(entry));
  features.add(17, (((match << 3) | linkedOf(entry)) << 2) | fameOf(entry));
  features.add(18, (((match << 2) | flanked) << 4) | shape);
  features.add(19, (((match << 3) | capitalsOf(entry)) << 3) | linkedOf(entry));
  features.add(20, (((match << 3) | roleOf(forms[first].entry)) << 2) | Math.min(last - first, 3));
  features.add(21, mix(forms[first].identity, match));
}
