import type { ReactElement } from 'react';
import { counted } from '../../text/wording.ts';
import { useWorkbench } from '../state/store.ts';
import { isUnlinked, useProjectRun } from './whole-project.ts';

/** Says so if the suggestions are not the whole project's yet. */
export function Unlinked(): ReactElement | null {
  const { open } = useWorkbench.getState();
  const { documents } = useWorkbench((state) => state.contents);
  const isLinking = useProjectRun(({ run }) => run !== undefined);
  if (!open || isLinking) return null;
  const count = [...documents.values()].filter((document) => isUnlinked(open, document)).length;
  return count > 0 ? <span className="badge warn">{counted(count, 'document')} not linked yet</span> : null;
}
