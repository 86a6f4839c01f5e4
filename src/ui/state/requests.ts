import type { LinkRequest } from '../../linker/types.ts';
import { NameMemory } from '../../workspace/memory.ts';
import type { Document } from '../../workspace/model.ts';
import { type Passage, passageAt, passagesOf, requestFor } from '../../workspace/passages.ts';
import { mapInSlices } from './slices.ts';
import { useWorkbench } from './store.ts';

let memory = new NameMemory();

/** What names have been decided to mean in the open project. */
export function projectMemory(): NameMemory {
  return memory.follow(useWorkbench.getState().contents.documents);
}

/** Reads a large project's names without holding up the page. Gives the function that puts them to use. */
export async function prepareMemory(documents: Iterable<Document>): Promise<() => void> {
  const prepared = new NameMemory();
  await mapInSlices(documents, (document) => prepared.learn(document.id, document));
  return () => {
    memory = prepared;
  };
}

/**
 * The request that the page sends for the part of a document around an offset, which for all but long
 * documents is the whole. `passage.mentions` are the request's, and its offsets count from `passage.start`.
 */
export function requestAround(
  document: Document,
  offset: number,
): { passage: Passage; request: Required<LinkRequest> } | undefined {
  const passage = passageAt(passagesOf(document), offset);
  return passage && { passage, request: requestFor(document, passage, projectMemory()) };
}
