import { messageOf } from '../input-error.ts';
import { PackFileError, type PackSource, verified } from './source.ts';

/** A pack in a folder on a web server. A relative URL counts from the current page or worker. */
export function urlSource(folder: string | URL): PackSource {
  const base = new URL(folder, globalThis.location?.href);
  if (!base.pathname.endsWith('/')) base.pathname += '/';
  return {
    async read(name: string): Promise<Uint8Array> {
      const url = new URL(name, base);
      return verified(name, await download(url));
    },
  };
}

async function download(url: URL): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new PackFileError(`Could not fetch ${url}: ${messageOf(error)}.`, { cause: error });
  }
}
