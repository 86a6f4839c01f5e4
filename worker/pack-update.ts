import { coreFiles, type Manifest, type PackFile } from '../src/pack/manifest.ts';

type Shard = Manifest['shards'][number];

/**
 * The files of the `next` pack that a browser needs to go on linking offline what it can link now: the
 * core, and every shard that takes over keys from one that is `kept`.
 */
export function filesToCarryOver(
  next: Manifest,
  installed: Manifest | undefined,
  kept: ReadonlySet<string>,
): PackFile[] {
  if (!installed) return coreFiles(next);
  return [...coreFiles(next), ...successors(installed.shards, next.shards, (shard) => kept.has(shard.name))];
}

/** Walks both lists in key order. Each first shard also holds the keys below its own. */
function successors(
  old: readonly Shard[],
  next: readonly Shard[],
  isKept: (shard: Shard) => boolean,
): Set<Shard> {
  const found = new Set<Shard>();
  for (let i = 0, j = 0; i < old.length && j < next.length; ) {
    if (isKept(old[i])) found.add(next[j]);
    const [oldEnd, nextEnd] = [old[i + 1]?.key, next[j + 1]?.key];
    if (nextEnd === undefined || (oldEnd !== undefined && oldEnd <= nextEnd)) i++;
    if (oldEnd === undefined || (nextEnd !== undefined && nextEnd <= oldEnd)) j++;
  }
  return found;
}
