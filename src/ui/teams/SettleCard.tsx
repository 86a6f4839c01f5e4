import { type ReactElement, useState } from 'react';
import { counted, numeral } from '../../text/wording.ts';
import type { ProjectContents, Verdict } from '../../workspace/model.ts';
import {
  acceptAgreed,
  isAgreed,
  isOutdated,
  isSettled,
  type Opinion,
  type Question,
  questionsOf,
  settle,
  verdictKey,
} from '../../workspace/teams-settle.ts';
import { Button } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { Icon } from '../components/Icon.tsx';
import { InContext } from '../components/InContext.tsx';
import { provenance } from '../state/decisions.ts';
import { openDocument } from '../state/navigation.ts';
import { dispatch } from '../state/projects.ts';
import { toastUndoable } from '../state/undo.ts';

const PAGE = 30;
const LABELS = { nil: 'NIL', unsure: 'Unsure', rejected: 'Not a mention' };

const keyOf = ({ document, start, end }: Question): string => `${document.id} ${start} ${end}`;

export function SettleCard({ contents }: { contents: ProjectContents }): ReactElement {
  const [shown, setShown] = useState(PAGE);
  const [showSettled, setShowSettled] = useState(false);
  // A row stays where it is once it is settled, so that the list does not move under the pointer.
  const [justSettled, setJustSettled] = useState<readonly string[]>([]);
  const documents = [...contents.documents.values()];
  const questions = documents.flatMap(questionsOf);
  const agreed = questions.filter((question) => isAgreed(question) && !isSettled(question));
  const differences = questions.filter((question) => !isAgreed(question) || contradictsGold(question));
  const open = differences.filter((question) => !isSettled(question));
  const rows = differences.filter(
    (question) => showSettled || !isSettled(question) || justSettled.includes(keyOf(question)),
  );
  const outdated = documents.filter(isOutdated).map(({ name }) => name);

  const choose = (question: Question, verdict: Verdict): void => {
    dispatch(
      settle(contents, question, {
        ...verdict,
        ...provenance('single'),
      }),
    );
    setJustSettled([...justSettled, keyOf(question)]);
  };
  const accept = (): void => {
    dispatch(acceptAgreed(contents, agreed, new Date().toISOString()));
    toastUndoable(`${counted(agreed.length, 'link')} became gold.`);
  };
  return (
    <section className="card stack" aria-labelledby="teams-settle">
      <h2 id="teams-settle">
        <span className="step-number">3</span> Settle into gold{' '}
        <span className="muted">The gold is this project’s own decisions, to export or evaluate against</span>
      </h2>
      <div className="row">
        <Button variant="primary" icon="check" disabled={agreed.length === 0} onClick={accept}>
          {agreed.length > 0
            ? `Accept ${counted(agreed.length, 'undisputed link')}`
            : 'No undisputed link is waiting'}
        </Button>
        <span role="status">
          {numeral(open.length)} of {counted(differences.length, 'difference')} left to settle
        </span>
        <span className="spacer" />
        <Checkbox checked={showSettled} onChange={setShowSettled}>
          Show settled ones
        </Checkbox>
      </div>
      {outdated.length > 0 && (
        <p className="notice warn">
          The text of {outdated.join(', ')} has been edited since the merge, so the returned spans no longer
          fit it. Undo the edit to settle them.
        </p>
      )}
      {rows.length > 0 && (
        <ul className="differences" aria-label="Differences">
          {rows.slice(0, shown).map((question) => (
            <Difference
              key={keyOf(question)}
              question={question}
              onChoose={(verdict) => choose(question, verdict)}
            />
          ))}
        </ul>
      )}
      {shown < rows.length && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
    </section>
  );
}

function contradictsGold({ mention, opinions }: Question): boolean {
  return !!mention?.decision && verdictKey(mention.decision) !== verdictKey(opinions[0].verdict);
}

function Difference({
  question,
  onChoose,
}: {
  question: Question;
  onChoose(verdict: Verdict): void;
}): ReactElement {
  const { document, opinions, mention } = question;

  const gold = mention?.decision && verdictKey(mention.decision);
  const isOwn = mention?.decision && !opinions.some(({ verdict }) => verdictKey(verdict) === gold);
  const own: Opinion[] =
    isOwn && mention.decision
      ? [{ verdict: mention.decision, annotators: [mention.decision.by], votes: [] }]
      : [];
  const notes = opinions.flatMap(({ votes }) => votes.flatMap(({ note }) => note ?? []));
  return (
    <li>
      <div>
        <InContext text={document.text} span={question} />
        <button type="button" className="text-link" onClick={() => openDocument(document.id, question)}>
          Open in {document.name}
        </button>
        {notes.length > 0 && <p className="small">Notes: {notes.join(' · ')}</p>}
      </div>
      <div className="opinions">
        {[...opinions, ...own].map(({ verdict, annotators }) => (
          <button
            key={verdictKey(verdict)}
            type="button"
            aria-pressed={verdictKey(verdict) === gold}
            disabled={verdict.verdict === 'unsure'}
            onClick={() => onChoose(verdict)}
          >
            <Icon name="check" />
            <span>{verdict.verdict === 'link' ? verdict.entity.title : LABELS[verdict.verdict]}</span>{' '}
            <small>{annotators.join(', ')}</small>
          </button>
        ))}
      </div>
    </li>
  );
}
