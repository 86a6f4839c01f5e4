import { type ReactElement, useMemo } from 'react';
import type { Place } from '../../workspace/decide.ts';
import { surfaceOf } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useLinking } from '../linking/live.ts';
import { shownSuggestion } from '../state/decisions.ts';
import { useKeys } from '../state/keys.ts';
import type { Walk } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useDocument, useSelectedMention, useWorkbench } from '../state/store.ts';
import { Aftermath } from './Aftermath.tsx';
import { Candidates } from './Candidates.tsx';
import './inspector.css';
import { MentionHead } from './MentionHead.tsx';
import { ModelAnswers } from './ModelAnswers.tsx';
import { type MentionCommands, mentionCommands, mentionKeys } from './mention-commands.tsx';
import { NoteField } from './NoteField.tsx';

function Verdicts({ place, commands }: { place: Place; commands: MentionCommands }): ReactElement {
  const { decision } = place.mention;
  const blind = useSettings((settings) => settings.blind);
  return (
    <div className="verdicts">
      {decision || blind ? (
        <Button shortcut="r" disabled={!decision} onClick={commands.reopen}>
          Take back
        </Button>
      ) : (
        <Button variant="primary" shortcut="↵" disabled={!shownSuggestion(place)} onClick={commands.accept}>
          Accept
        </Button>
      )}
      <Button shortcut="/" onClick={commands.search}>
        Search
      </Button>
      <Button shortcut="0" title="It has no article" onClick={() => commands.choose(null)}>
        NIL
      </Button>
      <Button shortcut="u" onClick={() => commands.give({ verdict: 'unsure' })}>
        Unsure
      </Button>
      <Button shortcut="x" onClick={() => commands.give({ verdict: 'rejected' })}>
        Not a mention
      </Button>
    </div>
  );
}

function NothingSelected(): ReactElement {
  const busy = useLinking((state) => state.busy);
  if (busy) return <EmptyState title="Looking for mentions…" />;
  return (
    <EmptyState title="No mention is selected">
      <p>Select words in the text to mark them, and their candidates will appear here.</p>
    </EmptyState>
  );
}

/** The selected mention, its candidates, and the keys and buttons that decide it. */
export function Inspector({ walk }: { walk: Walk }): ReactElement {
  const document = useDocument();
  const mention = useSelectedMention();
  // What is shown below is read from these.
  useWorkbench((state) => state.linked);
  useWorkbench(({ contents }) => document && contents.suggestions.get(document.id));
  const { blind } = useSettings();
  const commands = useMemo(() => mentionCommands(walk), [walk]);
  useKeys(useMemo(() => mentionKeys(walk), [walk]));
  const place = document && mention && { document, mention };
  return (
    <aside className="inspector" aria-label="Selected mention">
      {place ? (
        <>
          <MentionHead place={place} walk={walk} />
          <Verdicts place={place} commands={commands} />
          <div
            className="inspector-body"
            key={`${place.mention.id} ${surfaceOf(place.document, place.mention)}`}
          >
            <Candidates place={place} onChoose={commands.choose} />
            <div className="inspector-foot">
              {!blind && <ModelAnswers place={place} />}
              <NoteField note={place.mention.note} />
            </div>
          </div>
        </>
      ) : (
        <NothingSelected />
      )}
      {document && <Aftermath document={document} />}
    </aside>
  );
}
