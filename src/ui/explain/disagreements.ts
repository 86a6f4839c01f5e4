import { useMemo } from 'react';
import { isRejected, type Mention, suggestionFor } from '../../workspace/model.ts';
import { toast } from '../components/toast.ts';
import { useHighlights } from '../state/highlights.ts';
import { useKeys } from '../state/keys.ts';
import { stepMention } from '../state/navigation.ts';
import { useDocument, useWorkbench } from '../state/store.ts';
import { isContested, type Run } from './run.ts';

export interface Disagreements {
  /** In all of the document, as far as it has been linked. */
  count: number;
  jump(direction: 1 | -1): void;
}

/** Marks in the text where NCEL and the factor graph differ, and binds the keys that jump between those. */
export function useDisagreements(run: Run | undefined): Disagreements {
  const document = useDocument();
  const suggestions = useWorkbench(({ contents }) => document && contents.suggestions.get(document.id));
  const contested = useMemo(() => {
    if (!document || !run) return new Set<Mention>();
    const inRun = new Map(
      run.mentions.flatMap((shown) => (shown.margin ? [] : [[shown.id, isContested(shown)]])),
    );
    // The rest of a long document is known from the workbench's own linking.
    const elsewhere = (mention: Mention): boolean | undefined =>
      !mention.decision && suggestionFor(document, mention, suggestions)?.contested;
    return new Set(document.mentions.filter((m) => !isRejected(m) && (inRun.get(m.id) ?? elsewhere(m))));
  }, [document, run, suggestions]);

  const marks = useMemo(
    () => Array.from(contested, ({ start, end }) => ({ start, end, className: 'contested' })),
    [contested],
  );
  useHighlights('contested', marks);

  const jump = (direction: 1 | -1): void => {
    if (!stepMention(direction, (mention) => contested.has(mention)))
      toast('The two models agree wherever they have been run in this text.');
  };
  useKeys([
    { keys: ['d'], label: 'Next disagreement', group: 'Explaining', run: () => jump(1) },
    { keys: ['D'], label: 'Previous disagreement', group: 'Explaining', run: () => jump(-1) },
  ]);
  return { count: contested.size, jump };
}
