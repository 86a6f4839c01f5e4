import { inBatches } from '../batches.ts';
import type { DocumentRecord } from '../formats/document.ts';
import { InputError } from '../input-error.ts';
import type { DetectOptions, Linker, ModelName } from '../linker/types.ts';
import { Offsets, slicer } from '../text/offsets.ts';
import { quoted } from '../text/wording.ts';
import { classifyErrors } from './error-classes.ts';
import type { Spans } from './figures.ts';
import { type Judgement, judge } from './judge.ts';
import {
  type Answer,
  answersOfModel,
  answersOfRecord,
  type Label,
  type LeftOut,
  labelsOf,
} from './labels.ts';
import { type Catalogue, Targets } from './targets.ts';

/** The first calls wait for most shards, so they are small, to show progress. */
const FIRST_CHARACTERS = 2000;

/** Another system's answers. Its documents meet the gold ones by id, or else by text. */
export interface PredictionFile {
  name: string;
  documents: readonly DocumentRecord[];
}

export interface EvaluateOptions extends DetectOptions {
  models: readonly ModelName[];
  /** Find the mentions, instead of taking the gold spans. */
  detect?: boolean;
  includeBulk?: boolean;
  predictions?: readonly PredictionFile[];
  /** The run waits for it, and ends if it throws. */
  onProgress?: (documents: number) => unknown;
}

type Labelled = DocumentRecord & { labels: Label[] };

export interface JudgedDocument {
  id: string;
  text: string;
  /** One list for each of the evaluation's systems. */
  judgements: Judgement[][];
}

export interface Evaluation {
  spans: Spans;
  /** The models, then the prediction files. */
  systems: string[];
  /** How many of those are models. */
  models: number;
  documents: JudgedDocument[];
  leftOut: Partial<Record<LeftOut, number>>;
  /** For each prediction file, the gold documents that it lacks. They count as unanswered. */
  missingDocuments: Record<string, number>;
}

/** Runs every model over the gold documents in one pass. The gold links are never shown to the models. */
export async function evaluate(
  linker: Catalogue & Pick<Linker, 'link'>,
  gold: AsyncIterable<DocumentRecord> | Iterable<DocumentRecord>,
  options: EvaluateOptions,
): Promise<Evaluation> {
  const { models, predictions = [] } = options;
  const targets = new Targets(linker);
  const finders = predictions.map(finderOf);
  const evaluation: Evaluation = {
    spans: options.detect ? 'found' : 'given',
    systems: [...models, ...predictions.map(({ name }) => name)],
    models: models.length,
    documents: [],
    leftOut: {},
    missingDocuments: {},
  };

  const otherAnswers = async (document: DocumentRecord, file: number): Promise<Answer[]> => {
    const record = finders[file](document);
    if (record) return answersOfRecord(record, targets);
    const { name } = predictions[file];
    evaluation.missingDocuments[name] = (evaluation.missingDocuments[name] ?? 0) + 1;
    return [];
  };

  const label = async (document: DocumentRecord): Promise<Labelled> => {
    const labels = await labelsOf(document, targets, options.includeBulk ?? false);
    return { ...document, labels };
  };

  const judgeDocument = async (document: Labelled, ours: Answer[][]): Promise<JudgedDocument> => {
    const { labels } = document;
    const others = await Promise.all(predictions.map((_, file) => otherAnswers(document, file)));
    const judgements = [...ours, ...others].map((answers) => judge(labels, answers));
    const textOf = slicer(document.text);
    await Promise.all(judgements.map((ofSystem) => classifyErrors(ofSystem, textOf, targets)));
    return { id: document.id, text: document.text, judgements };
  };

  let done = 0;
  for await (const batch of inBatches(gold, FIRST_CHARACTERS)) {
    // A document that nobody has annotated says nothing about what is right.
    const annotated = batch.filter(({ mentions }) => mentions);
    const labelled = await Promise.all(annotated.map(label));
    for (const { leftOut } of labelled.flatMap(({ labels }) => labels)) {
      if (leftOut) evaluation.leftOut[leftOut] = (evaluation.leftOut[leftOut] ?? 0) + 1;
    }
    // A document whose mentions are all left out would pass for an empty one, and score 1.
    const scored = labelled.filter(({ labels }) => !labels.length || labels.some(({ leftOut }) => !leftOut));
    const answers = await answersOfModels(linker, scored, options);
    for (const [i, document] of scored.entries()) {
      evaluation.documents.push(await judgeDocument(document, answers[i]));
    }
    done += annotated.length;
    await options.onProgress?.(done);
  }
  return evaluation;
}

/** [documents][models] */
async function answersOfModels(
  linker: Pick<Linker, 'link'>,
  documents: readonly DocumentRecord[],
  { models, detect, commonNouns }: EvaluateOptions,
): Promise<Answer[][][]> {
  if (models.length === 0) return documents.map(() => []);
  const offsets = documents.map(({ text }) => new Offsets(text));
  const requests = documents.map(({ text, mentions = [] }, i) => ({
    text,
    mentions: detect ? undefined : mentions.map(({ start, end }) => offsets[i].spanToUnits({ start, end })),
  }));
  const linked = await linker.link(requests, { models, commonNouns, retrieved: !detect });
  const failed = linked.flatMap(({ mentions }) => mentions).find((mention) => mention.failed)?.failed;
  if (failed) throw new InputError(`The figures would be too low, since a mention failed to link. ${failed}`);
  return linked.map((document, i) => models.map((model) => answersOfModel(document, model, offsets[i])));
}

function finderOf({ name, documents }: PredictionFile): (gold: DocumentRecord) => DocumentRecord | undefined {
  const byId = new Map(documents.map((document) => [document.id, document]));
  const byText = new Map(documents.map((document) => [document.text, document]));
  return ({ id, text }) => {
    const named = byId.get(id);
    const record = named?.text === text ? named : byText.get(text);
    if (record || !named) return record;
    throw new InputError(
      `${name}: the text of document ${quoted(id)} is not the gold one, so its offsets cannot be compared.`,
    );
  };
}
