import { batchesOf } from '../batches.ts';
import { countUnseen, type UnseenCounts } from '../candidates/annotated.ts';
import { assemble, type Prepared } from '../candidates/assemble.ts';
import { Knowledge } from '../candidates/knowledge.ts';
import { OPTION_FEATURES, optionRows } from '../candidates/option-features.ts';
import { prune } from '../candidates/prune.ts';
import { retrieve } from '../candidates/retrieve.ts';
import { Scope, type Section, sectionsOf } from '../candidates/scope.ts';
import type { Backend } from '../compute/backend.ts';
import type { DocumentRecord } from '../formats/document.ts';
import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { type Detector, loadDetector } from '../mentions/detector.ts';
import type { Models } from '../models/models.ts';
import { Pack } from '../pack/pack.ts';
import type { PackSource } from '../pack/source.ts';
import { isWithin, type Span } from '../text/span.ts';
import { loadRanker, type Ranker } from '../weights/ranker.ts';
import { Catalogue } from './catalogue.ts';
import { predictionOf } from './prediction.ts';
import type {
  DetectOptions,
  LinkedDocument,
  LinkedMention,
  Linker,
  LinkOptions,
  LinkRequest,
  Stage,
} from './types.ts';

/** The papers' n and k. */
const SLOTS = 10;
/** A batch takes sections until it has this many mentions, which bounds memory. */
const BATCH_MENTIONS = 1024;

export interface PrepareOptions extends DetectOptions, Pick<LinkOptions, 'onStage'> {
  slots?: number;
  /** For training: annotated documents whose names the first pack was built with, and must now forget. */
  unseen?: UnseenCounts;
  /** For training: in place of the pack's own. */
  pruner?: Ranker;
}

/** The options of the mentions that share a name, before pruning. */
export interface Retrieved {
  request: number;
  /** Their places among the request's mentions. */
  indices: number[];
  /** See `idOf`. */
  ids: number[];
  /** [ids, OPTION_FEATURES] */
  rows: Float32Array;
}

/** Opens packs in order. The first gives the words and the models. */
export async function openPacks(sources: readonly PackSource[]): Promise<Pack[]> {
  const packs = await Promise.all(sources.map((source) => Pack.open(source)));
  const namespaces = packs.map((pack) => pack.namespace);
  const twice = namespaces.find((namespace, place) => namespaces.indexOf(namespace) < place);
  if (twice) throw new InputError(`Two of the packs are both named "${twice}". Use one of them.`);
  if (packs.length === 0) throw new InputError('There is no pack to link against.');
  return packs;
}

/** text → mentions → candidates → batch → model → probabilities */
export class Engine extends Catalogue implements Linker {
  private readonly pruner?: Ranker;
  private detector?: Detector;

  constructor(
    readonly packs: readonly Pack[],
    readonly models: Models,
    readonly backend: Backend,
  ) {
    super(new Knowledge(packs));
    const pruner = packs[0].weights('pruner');
    this.pruner = pruner && loadRanker(pruner, OPTION_FEATURES);
  }

  async detect(text: string, options?: DetectOptions): Promise<Span[]> {
    return this.findMentions(text, options);
  }

  async link(requests: readonly LinkRequest[], options: LinkOptions = {}): Promise<LinkedDocument[]> {
    const { models = ['combined'] } = options;
    const marked = this.withMentions(requests, options);
    const documents = marked.map(({ mentions }) => ({ mentions: new Array<LinkedMention>(mentions.length) }));
    for (const sections of batchesOf(sectionsOf(marked), BATCH_MENTIONS, ({ mentions }) => mentions.length)) {
      const { batch, mentions } = await this.prepareSections(sections, options);
      const lap = stopwatch(options);
      const probabilities = await this.models.predict(batch, models);
      const width = batch.slots + 1;
      for (const [m, mention] of mentions.entries()) {
        const { start, end, failed } = mention;
        const linked: LinkedMention = { start, end, predictions: {} };
        documents[mention.request].mentions[mention.index] = linked;
        if (failed) linked.failed = failed;
        for (const model of failed ? [] : models) {
          linked.predictions[model] = predictionOf(
            mention,
            (probabilities[model] as Float32Array).subarray(m * width, (m + 1) * width),
          );
        }
        if (options.retrieved) linked.retrieved = await this.titlesOf(mention.retrieved());
      }
      lap('model');
    }
    return documents;
  }

  /** One batch of all the requests, for training and for explaining. */
  async prepare(requests: readonly LinkRequest[], options: PrepareOptions = {}): Promise<Prepared> {
    return this.prepareSections([...sectionsOf(this.withMentions(requests, options))], options);
  }

  /** What the pruner chooses among, to train it. */
  async retrieve(requests: readonly LinkRequest[], options: PrepareOptions = {}): Promise<Retrieved[]> {
    const scopes = Array.from(
      sectionsOf(this.withMentions(requests, options)),
      (section) => new Scope(section, this.knowledge.words),
    );
    const lists = scopes.map(async (scope) => {
      const retrievals = await retrieve(this.knowledge, scope, options.unseen);
      const { rows, starts } = optionRows(scope, retrievals);
      return retrievals.map(({ name, options }, i) => ({
        request: scope.section.request,
        indices: name.mentions.map(({ index }) => index),
        ids: options.map(({ found }) => found.entity),
        rows: rows.subarray(starts[i] * OPTION_FEATURES.length, starts[i + 1] * OPTION_FEATURES.length),
      }));
    });
    return (await Promise.all(lists)).flat();
  }

  /** Gives `PrepareOptions.unseen` for a fold of documents. */
  countUnseen(documents: readonly DocumentRecord[]): Promise<UnseenCounts> {
    return countUnseen(this.packs[0], documents);
  }

  private async prepareSections(sections: readonly Section[], options: PrepareOptions): Promise<Prepared> {
    const { slots = SLOTS, pruner = this.pruner, unseen } = options;
    const { knowledge } = this;
    const lap = stopwatch(options);
    const scopes = sections.map((section) => new Scope(section, knowledge.words));
    lap('features');
    const retrievals = await Promise.all(scopes.map((scope) => retrieve(knowledge, scope, unseen)));
    lap('candidates');
    const pending = scopes.map((scope, i) => prune(knowledge, scope, retrievals[i], { pruner, slots }));
    lap('candidates');
    await Promise.all(pending);
    lap('shards');
    const prepared = assemble(scopes, retrievals, slots, knowledge.words);
    lap('features');
    return prepared;
  }

  private withMentions(requests: readonly LinkRequest[], options: PrepareOptions): Required<LinkRequest>[] {
    const lap = stopwatch(options);
    const marked = requests.map(({ text, mentions = this.findMentions(text, options) }) => {
      checkLimit('documentCharacters', text.length);
      checkLimit('documentMentions', mentions.length);
      for (const mention of mentions) checkSpan(mention, text);
      return { text, mentions };
    });
    lap('detection');
    return marked;
  }

  private findMentions(text: string, options?: DetectOptions): Span[] {
    checkLimit('documentCharacters', text.length);
    this.detector ??= loadDetector(this.packs);
    if (this.detector) return this.detector.detect(text, options);
    throw new InputError(
      'This pack has no weights for finding mentions. Run "referent train" on it, or give the spans.',
    );
  }

  private titlesOf(ids: readonly number[]): Promise<string[]> {
    return Promise.all(ids.map(async (id) => (await this.knowledge.entity(id)).title));
  }
}

function checkSpan({ start, end }: Span, text: string): void {
  if (isWithin({ start, end }, text.length)) return;
  throw new InputError(
    `The span ${start}–${end} is empty or lies outside its text, which has ${text.length} characters.`,
  );
}

/** Each call reports the time since the one before as a stage's. */
function stopwatch({ onStage }: Pick<LinkOptions, 'onStage'>): (stage: Stage) => void {
  let last = performance.now();
  return (stage) => {
    const now = performance.now();
    onStage?.(stage, now - last);
    last = now;
  };
}
