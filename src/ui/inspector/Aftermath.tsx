import { type ReactElement, useMemo } from 'react';
import { counted, numeral } from '../../text/wording.ts';
import { namesakes } from '../../workspace/decide.ts';
import { answerOf, type Document, surfaceOf } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { shownAnswer, titleOf } from '../state/mention-state.ts';
import { selectMention } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import { askToApplyFrom } from './SameNameDialog.tsx';

const MOST_LISTED = 3;

function Changes({ document }: { document: Document }): ReactElement | null {
  const changed = useWorkbench((state) => state.changed);
  const mentions = document.mentions.filter(({ id, decision }) => !decision && changed.has(id));
  if (mentions.length === 0) return null;
  /** Mentions that changed alike share a line, which leads to the first of them. */
  const lines = new Map<string, { id: string; words: string; change: string }>();
  for (const mention of mentions) {
    const words = surfaceOf(document, mention);
    const change = `is now ${titleOf(shownAnswer({ document, mention }) ?? null)}, was ${changed.get(mention.id)}`;
    if (!lines.has(words + change)) lines.set(words + change, { id: mention.id, words, change });
  }
  return (
    <div className="changes">
      <p>{counted(mentions.length, 'suggestion')} changed</p>
      {[...lines.values()].slice(0, MOST_LISTED).map(({ id, words, change }) => (
        <button key={id} type="button" className="truncate" onClick={() => selectMention(id)}>
          <b>{words}</b> {change}
        </button>
      ))}
    </div>
  );
}

/** What follows from the last decision: the suggestions that it changed, and the namesakes that it could decide. */
export function Aftermath({ document }: { document: Document }): ReactElement {
  const decidedId = useWorkbench((state) => state.decidedId);
  const blind = useSettings((settings) => settings.blind);
  const last = useMemo(() => {
    const mention = document.mentions.find(({ id }) => id === decidedId);
    const answer = mention && answerOf(mention);
    if (!mention || answer === undefined) return undefined;
    return { mention, answer, others: namesakes({ document, mention }).length };
  }, [document, decidedId]);
  return (
    <div className="aftermath">
      {last && last.others > 0 && (
        <div className="aftermath-last">
          <span className="truncate spacer">
            <b>{surfaceOf(document, last.mention)}</b> is {titleOf(last.answer)}
          </span>
          <Button shortcut="s" onClick={() => askToApplyFrom({ document, mention: last.mention })}>
            Apply to {numeral(last.others)} more
          </Button>
        </div>
      )}
      <div role="status">{!blind && <Changes document={document} />}</div>
    </div>
  );
}
