import type { Command } from 'commander';
import { type Resolver, resolveLinks } from '../src/formats/resolve.ts';
import { openLinker } from './open-linker.ts';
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

/** Most conversions look nothing up, and need not wait for a pack. */
function lazyResolver(pack: string | undefined): Resolver {
  let opening: Promise<Resolver> | undefined;
  const open = (): Promise<Resolver> => {
    opening ??= openLinker({ pack: pack ? [pack] : undefined, backend: 'wasm' });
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
