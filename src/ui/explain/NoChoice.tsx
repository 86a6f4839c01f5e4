import type { ReactElement } from 'react';
import { Button } from '../components/Button.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import type { ShownMention } from './run.ts';
import { pin, useExplain } from './settings.ts';

/** Stands in for a model's view of a mention on which it had nothing to decide. */
export function NoChoice({ mention: { id, surface, fixed } }: { mention: ShownMention }): ReactElement {
  if (!fixed) {
    return (
      <EmptyState title={`“${surface}” has no candidates`}>
        <p>No entity goes by this name, so there is nothing to weigh. Select another mention.</p>
      </EmptyState>
    );
  }
  return (
    <EmptyState title={`You have ${fixed} “${surface}”`}>
      <p>The models take it as certain, and use it as evidence for the mentions around it.</p>
      {fixed === 'pinned' ? (
        <Button onClick={() => pin(id, undefined)}>Take the pin out</Button>
      ) : (
        <Button onClick={() => useExplain.setState({ evidence: false })}>Run without my decisions</Button>
      )}
    </EmptyState>
  );
}
