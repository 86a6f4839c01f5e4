import type { DocumentRecord } from '../formats/document.ts';
import { compareSpans, type Span } from '../text/span.ts';
import { counted } from '../text/wording.ts';
import type { Action, Change } from './action.ts';
import type { Decision, Document, ProjectContents } from './model.ts';
import { fromRecord, toRecord } from './records.ts';
import { sameName } from './teams-split.ts';

export interface Vote extends Span {
  decision: Decision;
  note?: string;
}

/** One person's decisions on one document, as they were returned. */
export interface Version {
  annotator: string;
  finished: boolean;
  votes: Vote[];
  /** Spans that they left undecided, and so neither confirm nor reject. */
  skipped: Span[];
}

/** Kept with a document, apart from its own mentions, which are the gold. */
export interface TeamWork {
  /** The text that the versions' offsets count in. The document's own may be edited later. */
  text: string;
  versions: Version[];
}

export interface ReturnedFile {
  annotator: string;
  documents: readonly DocumentRecord[];
}

export const OUTCOMES = {
  added: 'to merge',
  updated: 'to update',
  known: 'already merged',
  older: 'older than the work already merged, and left out',
  untouched: 'not started',
  unmatched: 'left out, because no document here has the same text',
} as const;
export type Outcome = keyof typeof OUTCOMES;

export interface Merge {
  action: Action;
  /** For each file, the ids of its documents by what became of them. */
  outcomes: Partial<Record<Outcome, string[]>>[];
}

export function teamWorkOf({ attachments }: Document): TeamWork | undefined {
  return attachments?.team as TeamWork | undefined;
}

/** Sets apart the assignments in a file that holds several, as a zip of the team's exports does. */
export function byAssignment(documents: readonly DocumentRecord[]): DocumentRecord[][] {
  const names = new Set(documents.map(({ extra }) => extra?.assignment));
  // Documents of no assignment, such as one that an annotator added, stay with the only one there is.
  if ([...names].filter((name) => typeof name === 'string').length < 2) return [[...documents]];
  return Array.from(names, (name) => documents.filter(({ extra }) => extra?.assignment === name));
}

/** The assignment's name, or else the one person who decided, if the file tells. */
export function annotatorOf(documents: readonly DocumentRecord[]): string | undefined {
  const assigned = documents.map(({ extra }) => extra?.assignment);
  const deciders = documents.flatMap(({ mentions = [] }) =>
    mentions.map(({ decided }) => decided?.how !== 'model' && decided?.by),
  );
  const names = [assigned, deciders].map((all) => [
    ...new Set(all.filter((name) => typeof name === 'string')),
  ]);
  return names.find((distinct) => distinct.length === 1)?.[0];
}

/** Files meet the project's documents by their text. The result does not depend on their order or repeats. */
export function mergeReturned(contents: ProjectContents, files: readonly ReturnedFile[]): Merge {
  const find = finder(contents);
  const merged = new Map<Document, TeamWork>();
  const people = annotatorsOf(contents);

  function add(annotator: string, record: DocumentRecord): Outcome {
    const document = find(record);
    if (!document) return 'unmatched';
    const version = versionOf(annotator, record);
    if (version.votes.length === 0 && !version.finished) return 'untouched';
    const { versions = [] } = merged.get(document) ?? teamWorkOf(document) ?? {};
    const earlier = versions.find((other) => other.annotator === annotator);
    if (JSON.stringify(earlier) === JSON.stringify(version)) return 'known';
    if (earlier && isOlder(version, earlier)) return 'older';
    const all = [...versions.filter((other) => other !== earlier), version];
    all.sort((a, b) => a.annotator.localeCompare(b.annotator));
    merged.set(document, { text: record.text, versions: all });
    return earlier ? 'updated' : 'added';
  }

  const outcomes = files.map((file) => {
    const annotator = people.find((known) => sameName(known, file.annotator)) ?? file.annotator;
    people.push(annotator);
    const ids: Merge['outcomes'][number] = {};
    for (const record of file.documents) {
      const outcome = add(annotator, record);
      ids[outcome] ??= [];
      ids[outcome].push(record.id);
    }
    return ids;
  });
  const changes = Array.from(
    merged,
    ([{ id, attachments }, team]): Change => ({
      kind: 'edit',
      id,
      edit: { fields: { attachments: { ...attachments, team } } },
    }),
  );
  return { action: { label: `Merge ${counted(files.length, 'returned file')}`, changes }, outcomes };
}

/** Everyone whose work has been merged, in alphabetical order. */
export function annotatorsOf({ documents }: ProjectContents): string[] {
  const names = [...documents.values()].flatMap(
    (document) => teamWorkOf(document)?.versions.map(({ annotator }) => annotator) ?? [],
  );
  return [...new Set(names)].sort((a, b) => a.localeCompare(b));
}

/** One person's merged work, as records again. */
export function originalOf({ documents }: ProjectContents, annotator: string): DocumentRecord[] {
  return [...documents.values()].flatMap((document) => {
    const work = teamWorkOf(document);
    const version = work?.versions.find((other) => other.annotator === annotator);
    if (!work || !version) return [];
    const mentions = [...version.votes, ...version.skipped]
      .sort(compareSpans)
      .map((span, i) => ({ id: String(i), ...span }));
    const extra = { ...document.extra, assignment: annotator };
    return toRecord({
      ...document,
      text: work.text,
      finished: version.finished,
      marked: true,
      mentions,
      extra,
    });
  });
}

function finder({ documents }: ProjectContents): (record: DocumentRecord) => Document | undefined {
  const byText = new Map<string, Document>();
  const byName = new Map<string, Document>();
  const textOf = (document: Document): string => teamWorkOf(document)?.text ?? document.text;
  for (const document of documents.values()) {
    byText.set(textOf(document), document);
    byName.set(document.name, document);
  }
  return ({ id, text }) => {
    const named = byName.get(id);
    return named && textOf(named) === text ? named : byText.get(text);
  };
}

/** A suggestion that nobody reviewed is no one's vote. */
function versionOf(annotator: string, record: DocumentRecord): Version {
  const { mentions, finished } = fromRecord(record, 0, annotator);
  const votes = mentions.flatMap(({ start, end, decision, note }) =>
    decision ? [{ start, end, decision, ...(note && { note }) }] : [],
  );
  const skipped = mentions.flatMap(({ start, end, decision }) => (decision ? [] : [{ start, end }]));
  return { annotator, finished, votes, skipped };
}

/** Finishing a document or removing a mention leaves no time behind, so a tie goes to the finished one. */
function isOlder(version: Version, than: Version): boolean {
  const [own, other] = [version, than].map(({ votes }) =>
    votes.reduce((latest, { decision: { at = '' } }) => (at > latest ? at : latest), ''),
  );
  if (!own || !other) return false;
  return own < other || (own === other && than.finished && !version.finished);
}
