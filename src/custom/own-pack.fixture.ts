import { folderSource, SHIPPED_PACK } from '../../cli/pack-folder.ts';
import { memoryFile } from '../formats/input-file.ts';
import { Pack } from '../pack/pack.ts';
import { buildOwnPack } from './own-pack.ts';

export const shippedSource = folderSource(SHIPPED_PACK);
export const shipped = await Pack.open(shippedSource);

/** A pack in memory, from the text of an entity file. `reads` lists the files read since it was opened. */
export async function ownPack(content, name = 'things.csv') {
  const files = new Map();
  const reads = [];
  const problems = [];
  await buildOwnPack(memoryFile(name, content), shipped, (file, bytes) => void files.set(file, bytes), {
    report: (problem) => problems.push(problem),
  });
  const source = {
    async read(file) {
      reads.push(file);
      if (!files.has(file)) throw new Error(`${file} is out of reach`);
      return files.get(file);
    },
  };
  const pack = await Pack.open(source);
  reads.length = 0;
  return { pack, source, files, reads, problems };
}
