import type { ReactElement } from 'react';
import { surfaceOf } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { stateOf } from '../state/mention-state.ts';
import { useDocument, useSelectedMention } from '../state/store.ts';

const REACH = 170;

/** The text around the selected mention, which is mostly enough to decide it by. */
export function Surroundings({ onOpen }: { onOpen(): void }): ReactElement {
  const [document, mention] = [useDocument(), useSelectedMention()];
  if (!document || !mention) return <div className="surroundings" />;
  const { text } = document;
  const [from, to] = [Math.max(0, mention.start - REACH), mention.end + REACH];
  const before = text.slice(from, mention.start);
  const after = text.slice(mention.end, to);
  return (
    <div className="surroundings">
      <p dir="auto">
        {from > 0 ? before.replace(/^\S*/, '…') : before}
        <span className="mention selected" data-state={stateOf({ document, mention })}>
          {surfaceOf(document, mention)}
        </span>
        {to < text.length ? after.replace(/\S*$/, '…') : after}
      </p>
      <Button variant="quiet" shortcut="o" onClick={onOpen}>
        <span className="truncate">Open “{document.name}”</span>
      </Button>
    </div>
  );
}
