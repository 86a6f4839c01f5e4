import type { DocumentRecord } from '../src/formats/document.ts';
import type { Entity, LinkedMention, Linker } from '../src/linker/types.ts';
import { applyAction } from '../src/workspace/action.ts';
import { decide, verdictFor } from '../src/workspace/decide.ts';
import { NameMemory } from '../src/workspace/memory.ts';
import {
  answerOf,
  type Document,
  type Mention,
  type ProjectContents,
  sameEntity,
  surfaceOf,
} from '../src/workspace/model.ts';
import { offersFor, suggestionFrom } from '../src/workspace/offers.ts';
import { type Passage, passagesOf, requestFor } from '../src/workspace/passages.ts';
import { fromRecord } from '../src/workspace/records.ts';
import { searchKeys } from './annotator-keys.ts';

const MODEL = 'combined';
const NUMBER_KEYS = 9;

export interface Tally {
  mentions: number;
  keys: number;
  /** Mentions whose suggestion was wrong when their turn came. */
  corrections: number;
  searches: number;
}

/** Goes through a project in reading order by the page's own rules, and gives each mention its gold link. */
export class SimulatedAnnotator {
  readonly tally: Tally = { mentions: 0, keys: 0, corrections: 0, searches: 0 };
  private readonly linker: Linker;
  /** Decisions re-score the rest, and are remembered for their names. */
  private readonly isAided: boolean;
  private readonly memory = new NameMemory();
  private contents: ProjectContents = { documents: new Map(), entities: new Map() };
  /** For the document in hand, by mention id. */
  private readonly gold = new Map<string, Entity | null>();
  private readonly linked = new Map<string, LinkedMention>();
  private documentId = '';

  constructor(linker: Linker, isAided: boolean) {
    this.linker = linker;
    this.isAided = isAided;
  }

  async annotate(record: DocumentRecord): Promise<void> {
    await this.open(record);
    for (const { id } of this.document.mentions) {
      const mention = this.document.mentions.find((other) => other.id === id) as Mention;
      if (this.isAided || !this.linked.has(id)) await this.link(mention);
      await this.press(mention);
      this.give(mention);
    }
    this.tally.mentions += this.gold.size;
    // "f" finishes the document and opens the next.
    this.tally.keys++;
  }

  private get document(): Document {
    return this.contents.documents.get(this.documentId) as Document;
  }

  /** Adds the document with its gold spans, and without their links. */
  private async open(record: DocumentRecord): Promise<void> {
    const labelled = fromRecord(record, this.contents.documents.size);
    this.gold.clear();
    this.linked.clear();
    for (const mention of labelled.mentions) {
      const answer = answerOf(mention);
      if (answer !== undefined)
        this.gold.set(mention.id, answer && ((await this.linker.resolve(answer)) ?? answer));
    }
    const mentions = labelled.mentions
      .filter(({ id }) => this.gold.has(id))
      .map(({ id, start, end }) => ({ id, start, end }));
    this.documentId = labelled.id;
    const documents = new Map(this.contents.documents).set(labelled.id, { ...labelled, mentions });
    this.contents = { ...this.contents, documents };
  }

  private async link(mention: Mention): Promise<void> {
    const { document } = this;
    const passage = passagesOf(document).find(({ own }) => own.includes(mention)) as Passage;
    const undecided = passage.mentions.map(({ decision: _, ...rest }) => rest);
    const request = requestFor(
      document,
      this.isAided ? passage : { ...passage, mentions: undecided },
      this.memory,
    );
    const [result] = await this.linker.link([request], { models: [MODEL] });
    passage.mentions.forEach((other, i) => {
      if (passage.own.includes(other)) this.linked.set(other.id, result.mentions[i]);
    });
  }

  /** Enter, 0 or a number is one key. Anything else takes a search. */
  private async press(mention: Mention): Promise<void> {
    const words = surfaceOf(this.document, mention);
    const wanted = this.gold.get(mention.id) ?? null;
    const { predictions } = this.linked.get(mention.id) as LinkedMention;
    const remembered = this.memory.recall(words, this.documentId);
    const suggestion = suggestionFrom(words, predictions, MODEL, remembered);
    const isRight = suggestion !== undefined && sameEntity(suggestion.entity, wanted);
    const offers = offersFor(predictions[MODEL], remembered).slice(0, NUMBER_KEYS);
    if (!isRight) this.tally.corrections++;
    if (isRight || wanted === null || offers.some(({ entity }) => sameEntity(entity, wanted))) {
      this.tally.keys++;
    } else {
      this.tally.searches++;
      this.tally.keys += await searchKeys(this.linker, words, wanted);
    }
  }

  private give(mention: Mention): void {
    const ruling = {
      document: this.document,
      mention,
      verdict: verdictFor(this.gold.get(mention.id) ?? null),
    };
    [this.contents] = applyAction(
      this.contents,
      decide('Decide', [ruling], { by: 'simulation', how: 'single' }),
    );
    if (this.isAided) this.memory.follow(this.contents.documents);
  }
}
