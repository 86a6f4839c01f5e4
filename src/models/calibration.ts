import type { Batch } from '../candidates/batch.ts';
import { FEATURES, featureIndex } from '../candidates/features.ts';
import { append } from '../maps.ts';
import { softmax } from '../vectors/softmax.ts';
import { type Ranker, scoreRows } from '../weights/ranker.ts';
import { decidedMentions } from './scalars.ts';

/** What a mention turns out to be. A calibration head scores these, and then gives a log sharpness. */
export const OUTCOMES = ['offered', 'nil', 'notOffered'] as const;

/** Facts about the name. Given more, a head learns how often each training set says NIL, and fails elsewhere. */
const SCALARS = ['named', 'orphaned', 'decidedNil'];
const SCALAR_COLUMNS = SCALARS.map(featureIndex);

const SUMMARY = ['noCandidates', 'candidates', 'confidence', 'entropy', 'level', 'groupLevel', 'groupEmpty'];

/** The columns of `calibrationRows`. */
export const CALIBRATION_FEATURES = [...SCALARS, ...SUMMARY.map((name) => `scores/${name}`)];

/**
 * Gives [mentions, CALIBRATION_FEATURES]: what is known of each mention's name, and how sure a model is of
 * it. All are smooth in the scores, so that a near-tie cannot set two backends apart.
 */
export function calibrationRows(batch: Batch, scores: Float32Array): Float32Array {
  const { mentions, slots, counts, features } = batch;
  const width = CALIBRATION_FEATURES.length;
  const rows = new Float32Array(mentions * width);
  const probabilities = new Float32Array(slots);
  for (let m = 0; m < mentions; m++) {
    const level = softmax(scores, m * slots, counts[m], probabilities);
    let confidence = 0;
    let entropy = 0;
    for (let slot = 0; slot < counts[m]; slot++) {
      confidence = Math.max(confidence, probabilities[slot]);
      entropy -= probabilities[slot] * (scores[m * slots + slot] - level);
    }
    for (let i = 0; i < SCALARS.length; i++)
      rows[m * width + i] = features[m * slots * FEATURES.length + SCALAR_COLUMNS[i]];
    const summary =
      counts[m] === 0 ? [1] : [0, Math.log(counts[m]) / 2, confidence, entropy, Math.asinh(level) / 2];
    rows.set(summary, m * width + SCALARS.length);
  }
  shareWithinGroups(batch, rows, 'level', 'groupLevel');
  shareWithinGroups(batch, rows, 'noCandidates', 'groupEmpty');
  return rows;
}

/** Fills a column with the mean of another over the mentions that share a name, which are NIL together. */
function shareWithinGroups(batch: Batch, rows: Float32Array, source: string, target: string): void {
  const width = CALIBRATION_FEATURES.length;
  const [read, write] = [source, target].map((name) => SCALARS.length + SUMMARY.indexOf(name));
  for (let d = 0; d + 1 < batch.documentStarts.length; d++) {
    const members = new Map<number, number[]>();
    for (let m = batch.documentStarts[d]; m < batch.documentStarts[d + 1]; m++) {
      append(members, batch.groups[m], m);
    }
    for (const group of members.values()) {
      const mean = group.reduce((sum, m) => sum + rows[m * width + read], 0) / group.length;
      for (const m of group) rows[m * width + write] = mean;
    }
  }
}

/**
 * Gives [mentions, slots + 1] probabilities, NIL last, in the order of the scores. What they leave of 1 is
 * the chance of an entity that was not offered. Without a head, only a mention with no candidate is NIL.
 */
export function calibrate(head: Ranker | undefined, batch: Batch, scores: Float32Array): Float32Array {
  const { mentions, slots, counts } = batch;
  const verdicts = head && scoreRows(head, calibrationRows(batch, scores), mentions);
  const decided = decidedMentions(batch);
  const result = new Float32Array(mentions * (slots + 1));
  const outcomes = new Float32Array(OUTCOMES.length);
  for (let m = 0; m < mentions; m++) {
    let sharpness = 1;
    outcomes.fill(0)[counts[m] > 0 ? 0 : 1] = 1;
    if (verdicts && !decided[m]) {
      const at = m * (OUTCOMES.length + 1);
      if (counts[m] === 0) verdicts[at] = Number.NEGATIVE_INFINITY;
      softmax(verdicts, at, OUTCOMES.length, outcomes);
      sharpness = Math.exp(Math.tanh(verdicts[at + OUTCOMES.length]));
    }
    const row = result.subarray(m * (slots + 1), (m + 1) * (slots + 1));
    softmax(scores, m * slots, counts[m], row, sharpness);
    for (let slot = 0; slot < counts[m]; slot++) row[slot] *= outcomes[0];
    row[slots] = outcomes[1];
  }
  return result;
}
