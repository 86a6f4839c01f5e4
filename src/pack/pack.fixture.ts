import { seededRandom } from '../random.ts';
import { fold } from '../text/fold.ts';
import { normalise } from '../vectors/vectors.ts';
import { CENTROIDS, Quantiser } from './quantiser.ts';
import { type EntityRecord, fameOf, type NameEntry, Source } from './records.ts';
import type { PackSource } from './source.ts';
import { encodeVocabulary, TOPICS } from './vocabulary.ts';
import { writePack } from './write.ts';

const DIM = 6;

export interface Sketch extends Partial<Omit<EntityRecord, 'related'>> {
  title: string;
  /** Further names, with their entries. */
  names?: Record<string, Partial<NameEntry>>;
  related?: string[];
}

interface MemorySource extends PackSource {
  files: Map<string, Uint8Array>;
  reads: string[];
}

function wordsFile(keys: string[]) {
  const random = seededRandom(1);
  const noise = (length: number) => Float32Array.from({ length }, () => random() - 0.5);
  const quantiser = new Quantiser(noise(CENTROIDS * DIM));
  const words = keys.map((key, i) => ({
    key,
    codes: quantiser.encode(normalise(noise(DIM))),
    idf: key.length > 3 ? 6 : 1,
    stem: i + 1,
    topic: 0,
  }));
  return encodeVocabulary(words, quantiser, noise(TOPICS * DIM));
}

/** Enough entities to spread the sketched ones over several shards. */
export function filler(count: number): Sketch[] {
  const letter = (i: number) => String.fromCharCode(65 + (i % 26));
  return Array.from({ length: count }, (_, i) => ({
    title: `${letter(i)}zz ${i}`,
    label: 'filler '.repeat(60),
  }));
}

export async function sketchedPack(
  sketches: Sketch[],
  { namespace = 'wikipedia', core = [] as string[] } = {},
) {
  const sorted = [...sketches].sort((a, b) => (fold(a.title) < fold(b.title) ? -1 : 1));
  const indexOf = (title: string) => sorted.findIndex((sketch) => sketch.title === title);
  const names = new Map<string, NameEntry[]>();
  const entities = sorted.map(({ names: aliases = {}, related = [], ...sketch }, entity): EntityRecord => {
    const counts = { flags: 0, views: 1000, links: 7, titleLinks: 0, pageRank: 1 };
    const links = related.map((title) => ({ entity: indexOf(title), weight: 0.1 }));
    const record = { id: '', label: '', qid: '', terms: [], related: links, ...counts, ...sketch };
    for (const [key, entry] of Object.entries(aliases)) {
      const usual = { entity, links: 0, gold: 0, sources: Source.alias, fame: fameOf(record), topic: 0 };
      names.set(key, [...(names.get(key) ?? []), { ...usual, ...entry }]);
    }
    return record;
  });
  const named = (key: string, index: number) =>
    fold(sorted[index].title) === key || names.get(key)?.some(({ entity }) => entity === index);
  const popular = [...sorted.keys()].filter((index) => core.some((key) => named(key, index)));
  const source: MemorySource = {
    files: new Map(),
    reads: [],
    async read(name) {
      source.reads.push(name);
      const bytes = source.files.get(name);
      if (!bytes) throw new Error(`${name} is missing`);
      return bytes;
    },
  };
  const manifest = await writePack(
    {
      namespace,
      credit: 'Made up for tests.',
      entities,
      names: [...names.keys()].sort().map((key) => ({ key, entries: names.get(key) ?? [] })),
      popular: { keys: new Set(core), entities: new Set(popular) },
      core: { words: wordsFile(['the', 'in', 'of', 'river', 'harbour', 'rowing', 'club', 'trust']) },
    },
    (name, bytes) => void source.files.set(name, bytes),
  );
  return { source, manifest };
}
