import pLimit from 'p-limit';
import { describeLimit, LIMITS } from '../src/limits.ts';
import { concatBytes } from '../src/pack/columns.ts';
import { MANIFEST_FILE, PackFileError, verified } from '../src/pack/source.ts';

/** A connection that has been silent for this long has dropped, whatever the browser thinks. */
const STALL_MILLISECONDS = 45_000;

/** Requests beyond these would only queue in the browser, with their stall timers running. */
const inTurn = pLimit(32);

export interface FetchOptions {
  signal?: AbortSignal;
  onBytes?: (count: number) => void;
}

/** Fetches one file of the pack in `folder`, and checks it against its name. */
export function fetchPackFile(folder: URL, name: string, options: FetchOptions = {}): Promise<Uint8Array> {
  return inTurn(async () => {
    try {
      return await verified(name, await fetchBytes(folder, name, options));
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof PackFileError) throw error;
      throw new PackFileError('Some pack data is not on this device yet, and the network is out of reach.');
    }
  });
}

async function fetchBytes(folder: URL, name: string, { signal, onBytes }: FetchOptions): Promise<Uint8Array> {
  const stalled = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => stalled.abort(), STALL_MILLISECONDS);
  let timer = watch();
  try {
    const response = await fetch(new URL(name, folder), {
      // The HTTP cache would hold a second copy of each shard, and would hand back a damaged one for ever.
      cache: name === MANIFEST_FILE ? 'no-cache' : 'no-store',
      signal: signal ? AbortSignal.any([signal, stalled.signal]) : stalled.signal,
    });
    if (!response.ok || !response.body) {
      throw new PackFileError(`Pack file ${name} is missing: the host answered ${response.status}.`);
    }
    checkSize(name, Number(response.headers.get('content-length')));
    const reader = response.body.getReader();
    const chunks: Uint8Array[] = [];
    let length = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(chunk.value);
      length += chunk.value.length;
      checkSize(name, length);
      onBytes?.(chunk.value.length);
    }
    return concatBytes(chunks);
  } finally {
    clearTimeout(timer);
    stalled.abort();
  }
}

function checkSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.packFileBytes.most) return;
  throw new PackFileError(`Pack file ${name} is too large. ${describeLimit('packFileBytes')}`);
}
