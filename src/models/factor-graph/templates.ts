import type { Batch } from '../../candidates/batch.ts';
import { FEATURES } from '../../candidates/features.ts';
import { linkStrength } from '../../candidates/profile.ts';
import { featureColumns } from '../../weights/weights.ts';
import type { Pair, Reach } from '../relations.ts';
import { FEATURE_NAMES } from '../scalars.ts';

/** Section 3.5: each of these is named after the scalar feature that it reads. */
const PAPER_LOCAL = ['relativeTermFrequency', 'editSimilarity', 'documentSimilarity', 'relativePageRank'];

/** The first is the paper's. */
const PAIR_TEMPLATES = ['topicPageRank', 'linkStrength', 'vectorRelatedness', 'sameEntity', 'sameName'];

/** The feature of one of `PAIR_TEMPLATES`. A switch, since a call through a table would dominate linking. */
export function pairFeature(template: number, pair: Pair): number {
  const supports = !pair.sameName && !pair.sameEntity;
  switch (template) {
    case 0:
      return pair.sameEntity ? 1 : pair.pageRank;
    case 1:
      return supports && pair.pageRank > 0 ? linkStrength(pair.pageRank) : 0;
    case 2:
      return supports ? pair.similarity : 0;
    case 3:
      return pair.sameEntity && !pair.sameName ? 1 : 0;
    default:
      return pair.sameEntity && pair.sameName ? 1 : 0;
  }
}

export const PAPER_TEMPLATES = [...PAPER_LOCAL, PAIR_TEMPLATES[0]];
export const TEMPLATES = [...PAPER_LOCAL, 'otherFeatures', ...PAIR_TEMPLATES];

/** Section 4.2: documents with this many mentions or fewer have their own weights, without `topicPageRank`. */
const SHORT_DOCUMENT = 3;

const EDIT_THRESHOLDS = 10;

export interface FactorGraphSettings extends Reach {
  templates: string[];
}

export function isPairTemplate(template: string): boolean {
  return PAIR_TEMPLATES.includes(template);
}

/** The names of the features of some templates, as `template`, `template/scalar` or `template/>=level`. */
export function templateFeatures(templates: readonly string[]): string[] {
  const others = FEATURE_NAMES.filter((name) => !PAPER_LOCAL.includes(name));
  const levels = Array.from({ length: EDIT_THRESHOLDS }, (_, i) => `>=${(i + 1) / EDIT_THRESHOLDS}`);
  return TEMPLATES.filter((template) => templates.includes(template)).flatMap((template) => {
    if (template === 'otherFeatures') return others.map((name) => `${template}/${name}`);
    if (template === 'editSimilarity') return [template, ...levels.map((level) => `${template}/${level}`)];
    return [template];
  });
}

/** How to compute a list of template features. Those of one mention come first, then those of pairs. */
export interface FeaturePlan {
  /** The template of each feature. */
  templates: string[];
  /** For each feature of one mention, the scalar that it reads, and the level that it tests or 0. */
  columns: Int32Array;
  levels: Float32Array;
  /** For each feature of a pair, its argument to `pairFeature`. */
  pairs: Int32Array;
}

export function planFeatures(features: readonly string[]): FeaturePlan {
  const parts = features.map((name) => name.split('/'));
  const templates = parts.map(([template]) => template);
  const local = parts.filter(([template]) => !isPairTemplate(template));
  const scalars = local.map(([template, detail]) => (template === 'otherFeatures' ? detail : template));
  return {
    templates,
    columns: featureColumns(scalars, FEATURE_NAMES),
    levels: Float32Array.from(local, ([, detail]) =>
      detail?.startsWith('>=') ? Number(detail.slice(2)) : 0,
    ),
    pairs: featureColumns(templates.filter(isPairTemplate), PAIR_TEMPLATES),
  };
}

/** Writes the features of one mention's factors, for the candidate at `place` = mention * slots + slot. */
export function localFeatures(
  { features }: Batch,
  { columns, levels }: FeaturePlan,
  place: number,
  into: Float32Array,
): void {
  const row = place * FEATURES.length;
  for (let i = 0; i < columns.length; i++) {
    const value = features[row + columns[i]];
    into[i] = levels[i] === 0 ? value : value >= levels[i] ? 1 : 0;
  }
}

export function isShort({ documentStarts }: Batch, document: number): boolean {
  return documentStarts[document + 1] - documentStarts[document] <= SHORT_DOCUMENT;
}

/** Scales each of a document's pair features, so that they do not outweigh the others as it gets longer. */
export function pairScales(batch: Batch, plan: FeaturePlan, document: number, window: number): Float32Array {
  const others = batch.documentStarts[document + 1] - batch.documentStarts[document] - 1;
  const scale = 1 / Math.sqrt(Math.max(1, Math.min(others, 2 * window)));
  return Float32Array.from(plan.pairs, (template) =>
    template === 0 && isShort(batch, document) ? 0 : scale,
  );
}
