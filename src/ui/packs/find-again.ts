import { batchesOf } from '../../batches.ts';
import { findMentions } from '../linking/find.ts';
import { linkProject } from '../linking/whole-project.ts';
import { useWorkbench } from '../state/store.ts';

const DOCUMENTS_AT_ONCE = 50;

/** Documents that were read before a knowledge base was added lack the names that only it knows. */
export async function findAgain(): Promise<void> {
  const project = useWorkbench.getState().open;
  if (!project) return;
  const documents = [...project.state.documents.values()].filter(
    ({ marked, finished }) => marked && !finished,
  );
  for (const some of batchesOf(documents, DOCUMENTS_AT_ONCE)) {
    if (useWorkbench.getState().open !== project) return;

    await findMentions(
      project,
      some.map((document) => ({ document })),
    );
  }
  await linkProject();
}
