import { InputError } from '../input-error.ts';
import { FORMATS, type Glimpse, READ_FORMATS, type ReadFormat } from './formats.ts';
import { extensionOf } from './input-file.ts';
import type { JsonObject } from './json-fields.ts';
import { jsonRecords } from './json-records.ts';
import type { Source } from './source.ts';

const JSON_EXTENSIONS = ['json', 'jsonl', 'ndjson'];
const TEXT_EXTENSIONS = ['txt', 'md', 'markdown', 'csv', 'tsv', 'html', 'htm'];
const OPENS_AS_JSON = /^\s*(?:\{\s*"|\[\s*\{)/;
/** Unannotated documents may come first, and tell no format from another. */
const RECORDS_TO_SEE = 200;
const CHARACTERS_TO_SEE = 1_000_000;

const SAVE_AS: [RegExp, string][] = [
  [/^(?:xlsx?|xlsm|ods|numbers)$/, 'Save the sheet as "CSV UTF-8" and retry.'],
  [/^(?:doc|odt|rtf|pdf|pages|pptx?|epub)$/, 'Save it as .docx or plain text and retry.'],
  [/^referent$/, 'It is a backup: restore it in the page, under "Storage and backups".'],
  [/^(?:gz|bz2|xz|tar|tgz|rar)$/, 'Unpack it and retry.'],
  [/^xml$/, 'The only XML that Referent reads is WNED\'s, with <document docName="…"> elements.'],
];

/** The format of a file. A file of no known kind is plain text if it was asked for by name. */
export async function recognise(source: Source): Promise<ReadFormat | undefined> {
  const { name, found } = source.file;
  const extension = extensionOf(name);
  if (extension === 'docx') return 'docx';
  const advice = SAVE_AS.find(([pattern]) => pattern.test(extension))?.[1];
  const head = await source.head().catch((error: unknown) => {
    const isForeign =
      advice || (found && !firstFit({ name, head: '' }) && !JSON_EXTENSIONS.includes(extension));
    if (isForeign && error instanceof InputError) return '';
    throw error;
  });
  const format = firstFit({ name, head, records: await firstRecords(source, head, extension) });
  if (format) return format;
  if (advice) throw new InputError(`This .${extension} file cannot be read. ${advice}`);
  return found ? undefined : 'text';
}

function firstFit(glimpse: Glimpse): ReadFormat | undefined {
  return READ_FORMATS.find((format) => FORMATS[format].read.recognises(glimpse));
}

async function firstRecords(
  source: Source,
  head: string,
  extension: string,
): Promise<JsonObject[] | undefined> {
  const isText = TEXT_EXTENSIONS.includes(extension);
  // With no extension to go by, a broken first line must not turn JSON Lines into one plain text.
  const mayBeJson = OPENS_AS_JSON.test(head) || (!isText && /^\{.*"text"\s*:/m.test(head));
  if (!mayBeJson && !JSON_EXTENSIONS.includes(extension)) return undefined;
  const records: JsonObject[] = [];
  let seen = 0;
  for await (const { value, size } of jsonRecords(source.preview())) {
    seen += size;
    if (records.push(value) >= RECORDS_TO_SEE || seen > CHARACTERS_TO_SEE || 'mentions' in value) break;
  }
  return isText && records.length === 0 ? undefined : records;
}
