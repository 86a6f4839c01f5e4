import type { Command } from 'commander';
import { type Resolver, resolveLinks } from '../src/formats/resolve.ts';
import { WIKIPEDIA } from '../src/linker/types.ts';
import { inputFiles, type ReadFlags, withReadOptions } from './read-documents.ts';
import { streamDocuments } from './stream-documents.ts';
import { type WriteFlags, withWriteOptions } from './write-documents.ts';

interface Options extends ReadFlags, WriteFlags {
  pack?: string;
}

export function register(program: Command): void {
  const command = program
    .command('convert')
    .description('rewrite documents and their annotations in another format')
    .argument('<files...>', 'files, folders or zips; - is standard input');
  withReadOptions(withWriteOptions(command))
    .option('--finished-only', 'take only the documents that are marked as finished')
    .option('--decisions-only', "leave out models' suggestions; their spans stay, undecided")
    .option('--pack <dir>', 'look Wikidata ids up in this pack, not the shipped one')
    .action(run);
}

async function openCatalogue(pack: string): Promise<Resolver> {
  const [{ Knowledge }, { Catalogue }, { Pack }, { folderSource }] = await Promise.all([
    import('../src/candidates/knowledge.ts'),
    import('../src/linker/catalogue.ts'),
    import('../src/pack/pack.ts'),
    import('./pack-folder.ts'),
  ]);
  return new Catalogue(new Knowledge([await Pack.open(folderSource(pack))]));
}

/** Most conversions look nothing up, and need not wait for a pack. */
function lazyResolver(pack: string = WIKIPEDIA): Resolver {
  let opening: Promise<Resolver> | undefined;
  const open = (): Promise<Resolver> => {
    opening ??= openCatalogue(pack);
    return opening;
  };
  return {
    resolve: async (ref) => (await open()).resolve(ref),
    resolveQid: async (qid) => (await open()).resolveQid(qid),
  };
}

function run(paths: string[], options: Options): Promise<void> {
  const resolver = lazyResolver(options.pack);
  return streamDocuments('Converting', inputFiles(paths), options, async function* (documents) {
    for await (const document of documents) yield resolveLinks(document, resolver, options.identifiers);
  });
}
