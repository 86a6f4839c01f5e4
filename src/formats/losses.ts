import { tally } from '../maps.ts';
import { counted } from '../text/wording.ts';
import { type DocumentRecord, isSuggestion, type MentionRecord } from './document.ts';

/** For each kind of loss, the noun that is counted and what became of those. */
const KINDS = {
  overlapping: ['mention', 'left out for overlapping another'],
  undecided: ['undecided mention', 'left out, so as not to pass for NIL'],
  blank: ['mention', 'of white space alone left out'],
  trimmed: ['mention', 'trimmed of white space at the ends'],
  unsure: ['unsure mention', 'written as undecided'],
  spacing: ['document', 'with changed white space'],
  texts: ['document', 'written as mentions in context, without the whole text'],
  renamed: ['document', 'renamed, for an id that is repeated or that the format does not allow'],
  noQid: ['link', 'with no known Wikidata id, written as Wikipedia'],
  noTitle: ['link', 'with no known title, written as Wikidata'],
  ownNames: ['link', 'to an entity of your own, written by its id without its name'],
  types: ['mention', 'written without a type'],
  typeNames: ['mention', 'with a type respelt for the format'],
  notes: ['note', 'left out'],
  deciders: ['decision', 'written without the decider, manner or time'],
  probabilities: ['suggestion', 'written without a probability'],
  candidates: ['mention', 'written without other candidates'],
  finished: ['document', 'not marked as finished'],
  documentFields: ['document', 'written without extra fields'],
  mentionFields: ['mention', 'written without extra fields'],
} as const;

type Kind = keyof typeof KINDS;

const ofMentions =
  (has: (mention: MentionRecord) => unknown): ((document: DocumentRecord) => number) =>
  ({ mentions = [] }) =>
    mentions.filter(has).length;

/** How many of a detail a document has, for the formats that lack it altogether. */
const DETAILS = {
  unsure: ofMentions(({ unsure }) => unsure),
  types: ofMentions(({ type }) => type),
  notes: ofMentions(({ note }) => note),
  deciders: ofMentions(
    ({ decided }) => decided && decided.how !== 'model' && (decided.how !== 'imported' || decided.at),
  ),
  probabilities: ofMentions((mention) => isSuggestion(mention) && mention.probability !== undefined),
  candidates: ofMentions(({ candidates = [] }) => candidates.length > 1),
  mentionFields: ofMentions(({ extra }) => extra),
  texts: () => 1,
  finished: ({ finished }) => Number(!!finished),
  documentFields: ({ extra }) => Number(!!extra),
} satisfies Partial<Record<Kind, (document: DocumentRecord) => number>>;

export type Detail = keyof typeof DETAILS;

/** Counts what an export's format could not hold. */
export class Losses {
  private readonly counts = new Map<Kind, number>();

  add(kind: Kind, count = 1): void {
    if (count > 0) tally(this.counts, kind, count);
  }

  addDetails(document: DocumentRecord, lacking: readonly Detail[]): void {
    for (const detail of lacking) this.add(detail, DETAILS[detail](document));
  }

  get mentionsLeftOut(): number {
    const kinds: Kind[] = ['overlapping', 'undecided', 'blank'];
    return kinds.reduce((sum, kind) => sum + (this.counts.get(kind) ?? 0), 0);
  }

  /** A sentence for each kind of loss, the gravest first. */
  describe(): string[] {
    return Object.entries(KINDS).flatMap(([kind, [noun, fate]]) => {
      const count = this.counts.get(kind as Kind);
      return count ? `${counted(count, noun)} ${fate}.` : [];
    });
  }
}
