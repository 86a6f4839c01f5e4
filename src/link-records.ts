import {
  type CandidateRecord,
  compact,
  type DocumentRecord,
  type MentionRecord,
  withoutAnswer,
} from './formats/document.ts';
import { type Entity, type LinkedMention, type Linker, type ModelName, WIKIPEDIA } from './linker/types.ts';
import { PackFileError } from './pack/source.ts';
import { Offsets } from './text/offsets.ts';

export interface LinkSettings {
  /** The default is `combined`. */
  model?: ModelName;
  /** Finds the mentions even in a document that has some. */
  detect?: boolean;
  /** When finding mentions, also finds common nouns ("inflation"). */
  commonNouns?: boolean;
}

/** Links documents as they stand in files: it keeps their spans and extra fields, and ignores their labels. */
export async function linkRecords(
  linker: Pick<Linker, 'link'>,
  documents: readonly DocumentRecord[],
  { model = 'combined', detect, commonNouns }: LinkSettings = {},
): Promise<DocumentRecord[]> {
  const offsets = documents.map(({ text }) => new Offsets(text));
  const given = documents.map(({ mentions }) => (detect ? undefined : mentions));
  const requests = documents.map(({ text }, d) => ({
    text,
    mentions: given[d]?.map(({ start, end }) => offsets[d].spanToUnits({ start, end })),
  }));
  const linked = await linker.link(requests, { models: [model], commonNouns });
  return documents.map(({ finished: _, ...document }, d) => ({
    ...document,
    mentions: linked[d].mentions.map((mention, m) => {
      const span = given[d]?.[m] ?? offsets[d].spanToCodePoints({ start: mention.start, end: mention.end });
      return Object.assign(withoutAnswer(span), suggestionOf(mention, model));
    }),
  }));
}

function suggestionOf({ predictions, failed }: LinkedMention, model: ModelName): Partial<MentionRecord> {
  const prediction = predictions[model];
  if (!prediction) throw new PackFileError(failed);
  const { answer, probability, candidates } = prediction;
  return {
    ...(answer ? compact({ ...nameOf(answer), qid: answer.qid }) : { title: null }),
    probability: rounded(probability),
    decided: { by: model, how: 'model' },
    candidates: candidates.map((candidate) => {
      const record = nameOf(candidate) as CandidateRecord;
      record.probability = rounded(candidate.probability);
      return record;
    }),
  };
}

function nameOf({ namespace, id, title }: Entity): Omit<CandidateRecord, 'probability'> {
  return namespace === WIKIPEDIA ? { title } : { title, namespace, entityId: id };
}

/** The models work in single precision, so further digits would be noise. */
function rounded(probability: number): number {
  return Math.round(probability * 1e6) / 1e6;
}
