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
  for (let at = 0; at < documents.length; at += DOCUMENTS_AT_ONCE) {
    if (useWorkbench.getState().open !== project) return;
    const some = documents.slice(at, at + DOCUMENTS_AT_ONCE);
    await findMentions(
      project,
      some.map((document) => ({ document })),
    );
  }
  await linkProject();
}
