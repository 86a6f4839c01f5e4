import * as z from 'zod/mini';
import { InputError } from '../input-error.ts';

export const PACK_FORMAT = 1;

export const PACK_FILE_NAME = /^[0-9a-f]{16}\.bin$/;

const file = z.object({ name: z.string().check(z.regex(PACK_FILE_NAME)), bytes: z.number() });

const schema = z.object({
  format: z.literal(PACK_FORMAT),
  namespace: z.string(),
  /** Where the knowledge came from, and under which licence. */
  credit: z.string(),
  counts: z.object({ entities: z.number(), vectors: z.number(), names: z.number(), words: z.number() }),
  /** Knowledge that every text needs, by part: `words`, `popular`, `gazetteer`. */
  core: z.record(z.string(), file),
  /** Trained models by name, apart from the knowledge so that retraining leaves it untouched. */
  weights: z.record(z.string(), file),
  /** In key order. A shard holds the keys from its own `key` and the entities from its own `entity`. */
  shards: z.array(z.extend(file, { key: z.string(), entity: z.number() })),
});

export type Manifest = z.infer<typeof schema>;
export type PackFile = z.infer<typeof file>;

export function parseManifest(bytes: Uint8Array): Manifest {
  let json: { format?: unknown };
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('This is not a pack: its manifest.json is not JSON.');
  }
  if (typeof json?.format === 'number' && json.format !== PACK_FORMAT) {
    throw new InputError(
      `This pack has format ${json.format}, and this Referent reads format ${PACK_FORMAT}.`,
    );
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new InputError(
    `This is not a pack: its manifest.json has a bad "${parsed.error.issues[0].path.join('.')}".`,
  );
}

/** The files that load before the first text is linked. */
export function coreFiles(manifest: Manifest): PackFile[] {
  return [...Object.values(manifest.core), ...Object.values(manifest.weights)];
}

export function allFiles(manifest: Manifest): PackFile[] {
  return [...coreFiles(manifest), ...manifest.shards];
}

export function bytesIn(files: readonly PackFile[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}
