import { strFromU8, strToU8 } from 'fflate';
import { type Line, Source } from '../formats/source.ts';
import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { type Entry, entrySchema } from './backup-schema.ts';
import { compareMentions } from './edit.ts';
import { newId } from './ids.ts';
import type { ProjectSnapshot } from './model.ts';
import type { Workspace } from './workspace.ts';

const BACKUP_FORMAT = 1;
const KIND = 'referent-backup';
const NOT_A_BACKUP = 'This file is not a Referent backup. To bring in documents, use Import.';
const DAMAGED = 'This backup is damaged or cut short.';

/** A whole workspace. Its file is gzipped JSON Lines: a header, then one `Entry` a line. */
export interface Backup {
  projects: ProjectSnapshot[];
  /** The user's own packs: by namespace, then by file name. */
  packs: Map<string, Map<string, Uint8Array>>;
}

function* entriesOf({ projects, packs }: Backup): Generator<Entry> {
  for (const { project, documents, entities } of projects) {
    yield { kind: 'project', project };
    for (const document of documents) yield { kind: 'document', document };
    for (const entity of entities) yield { kind: 'entity', entity: { ...entity } };
  }
  for (const [namespace, files] of packs) {
    for (const [name, bytes] of files)
      yield { kind: 'pack-file', namespace, name, base64: btoa(strFromU8(bytes, true)) };
  }
  yield { kind: 'end' };
}

export function writeBackup(backup: Backup): Promise<Blob> {
  const header = { kind: KIND, format: BACKUP_FORMAT, createdAt: new Date().toISOString() };
  const lines = new Blob([header, ...entriesOf(backup)].map((entry) => `${JSON.stringify(entry)}\n`));
  checkLimit('backupBytes', lines.size);
  return new Response(lines.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

/** Reads and checks the whole file, so that a bad one is refused before anything is restored. */
export async function readBackup(file: Blob): Promise<Backup> {
  const backup: Backup = { projects: [], packs: new Map() };
  let last: Entry | undefined;
  for await (const line of new Source(
    { path: '', name: '', stream: () => inflate(file) },
    () => {},
  ).lines()) {
    if (line.line === 1) checkHeader(line.text);
    else {
      last = parseEntry(line);
      addEntry(backup, last);
    }
  }
  if (last?.kind !== 'end') throw new InputError(DAMAGED);
  return backup;
}

async function* inflate(file: Blob): AsyncGenerator<Uint8Array> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) throw new InputError(NOT_A_BACKUP);
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  for (let bytes = 0; ; ) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new InputError(DAMAGED)));
    if (done) return;
    bytes += value.length;
    checkLimit('backupBytes', bytes);
    yield value;
  }
}

function parseJson(text: string, otherwise: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(otherwise);
  }
}

function checkHeader(text: string): void {
  const { kind, format } = Object(parseJson(text, NOT_A_BACKUP));
  if (kind !== KIND || typeof format !== 'number') throw new InputError(NOT_A_BACKUP);
  if (format > BACKUP_FORMAT) {
    throw new InputError(
      `This backup has format ${format}, and this Referent reads up to format ${BACKUP_FORMAT}. Open it in a newer one.`,
    );
  }
}

function parseEntry({ line, text }: Line): Entry {
  const parsed = entrySchema.safeParse(parseJson(text, `${DAMAGED} Line ${line} is not JSON.`));
  if (parsed.success) return parsed.data;
  throw new InputError(`${DAMAGED} Line ${line} has a bad "${parsed.error.issues[0].path.join('.')}".`);
}

function addEntry({ projects, packs }: Backup, entry: Entry): void {
  if (entry.kind === 'project') projects.push({ project: entry.project, documents: [], entities: [] });
  else if (entry.kind === 'pack-file') {
    const files = packs.get(entry.namespace) ?? new Map();
    packs.set(entry.namespace, files.set(entry.name, strToU8(atob(entry.base64), true)));
  } else if (entry.kind !== 'end') {
    const current = projects.at(-1);
    if (!current) throw new InputError(DAMAGED);
    if (entry.kind === 'document')
      current.documents.push({
        ...entry.document,
        mentions: entry.document.mentions.toSorted(compareMentions),
      });
    else current.entities.push(entry.entity);
  }
}

/**
 * Adds a backup's project and overwrites nothing: where the project is here already and differs, it comes
 * in as a copy. Gives its id, or undefined if the very same work is here.
 */
export async function restoreProject(
  workspace: Workspace,
  snapshot: ProjectSnapshot,
): Promise<string | undefined> {
  let { project } = snapshot;
  const here = workspace.state.projects.find(({ id }) => id === project.id);
  if (here) {
    const isBinnedSince = here.deleted && !project.deleted;
    if (!isBinnedSince && contentsOf(await workspace.snapshot(here.id)) === contentsOf(snapshot))
      return undefined;
    project = { ...project, id: newId(), name: `${project.name} (restored)` };
  }
  const { save } = (await workspace.addProject({ ...snapshot, project })).state;
  if (save.status === 'failed') {
    throw new InputError(`"${project.name}" could not be stored, so keep the backup file: ${save.message}`);
  }
  return project.id;
}

/** Key order is left out, since checking a backup may change it. */
function contentsOf({ documents, entities }: ProjectSnapshot): string {
  return JSON.stringify([documents, entities.toSorted((a, b) => a.id.localeCompare(b.id))], (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
