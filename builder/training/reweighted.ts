import { type Manifest, parseManifest } from '../../src/pack/manifest.ts';
import { MANIFEST_FILE, type PackSource } from '../../src/pack/source.ts';
import { putFile, putManifest } from '../../src/pack/write.ts';

/** A pack with new weights files, held in memory, and the others kept or dropped. Its knowledge is not touched. */
export async function reweighted(
  source: PackSource,
  weights: ReadonlyMap<string, Uint8Array>,
  others: 'kept' | 'dropped',
): Promise<PackSource & { manifest: Manifest }> {
  const manifest = parseManifest(await source.read(MANIFEST_FILE));
  if (others === 'dropped') manifest.weights = {};
  const files = new Map<string, Uint8Array>();
  const put = (name: string, bytes: Uint8Array): void => void files.set(name, bytes);
  for (const [name, bytes] of weights) manifest.weights[name] = await putFile(bytes, put);
  await putManifest(manifest, put);
  return { manifest, read: async (name) => files.get(name) ?? source.read(name) };
}
