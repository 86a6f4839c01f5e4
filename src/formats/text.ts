import type { Draft } from './draft.ts';
import { stemOf } from './input-file.ts';
import type { Source } from './source.ts';

/** The file is one document, kept as it is, line ends included. */
export async function* read(source: Source): AsyncGenerator<Draft> {
  await source.head();
  yield { id: stemOf(source.file), text: await source.text('documentCharacters') };
}
