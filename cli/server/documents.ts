import type { Context } from 'hono';
import { inBatches } from '../../src/batches.ts';
import type { DocumentRecord } from '../../src/formats/document.ts';
import type { ReadFormat } from '../../src/formats/formats.ts';
import { IDENTIFIER_STYLES } from '../../src/formats/identifiers.ts';
import { memoryFile } from '../../src/formats/input-file.ts';
import { toJson } from '../../src/formats/jsonl.ts';
import { describeProblem } from '../../src/formats/problem.ts';
import { readAll } from '../../src/formats/read-all.ts';
import { writeDocuments } from '../../src/formats/write.ts';
import { InputError } from '../../src/input-error.ts';
import { linkRecords } from '../../src/link-records.ts';
import type { Linker } from '../../src/linker/types.ts';
import { choiceIn, settingsIn } from './settings.ts';

async function readBody(
  context: Context,
  format: ReadFormat,
): Promise<{ documents: DocumentRecord[]; error?: string }> {
  const file = memoryFile('request', new Uint8Array(await context.req.arrayBuffer()));
  const { documents, problems } = await readAll([file], { format });
  const error = problems.find(({ severity }) => severity === 'error');
  return { documents, error: error && describeProblem(error) };
}

async function linkAll(
  context: Context,
  linker: Linker,
  documents: DocumentRecord[],
): Promise<DocumentRecord[]> {
  const settings = settingsIn(context.req.query());
  const linked: DocumentRecord[] = [];
  for await (const batch of inBatches(documents))
    linked.push(...(await linkRecords(linker, batch, settings)));
  return linked;
}

/** One document of our JSON Lines gives one, and an array of them gives an array. */
export async function json(context: Context, linker: Linker): Promise<Response> {
  const { documents, error } = await readBody(context, 'jsonl');
  const isArray = /^\s*\[/.test(await context.req.text());
  if (error) throw new InputError(error);
  if (!isArray && documents.length !== 1)
    throw new InputError('Send one document, such as {"text": "…"}, or an array of them.');
  const linked = (await linkAll(context, linker, documents)).map(toJson);
  return context.json(isArray ? linked : linked[0]);
}

/**
 * NIF in and out. Spans in the request are linked (D2KB); with none, they are found first (A2KB).
 * Some of GERBIL's own data sets have a bad span, which must not cost the rest of its document.
 */
export async function gerbil(context: Context, linker: Linker): Promise<Response> {
  const identifiers = choiceIn(context.req.query(), 'identifiers', IDENTIFIER_STYLES);
  const { documents, error } = await readBody(context, 'nif');
  if (documents.length === 0)
    throw new InputError(error ?? 'The request has no nif:Context with a nif:isString.');
  const { blob } = await writeDocuments(await linkAll(context, linker, documents), {
    format: 'nif',
    identifiers,
  });
  return context.body(await blob.arrayBuffer(), 200, {
    'content-type': 'application/x-turtle; charset=utf-8',
  });
}
