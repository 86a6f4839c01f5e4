import { type CSSProperties, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { ERROR_CLASSES } from '../../scoring/error-classes.ts';
import { titleOf } from '../../scoring/mention-table.ts';
import { errorClassesOf, type Report } from '../../scoring/report.ts';
import { Offsets } from '../../text/offsets.ts';
import { counted, numeral, percent } from '../../text/wording.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { InContext } from '../components/InContext.tsx';
import { TableCard } from '../components/TableCard.tsx';
import { toastError } from '../components/toast.ts';
import { type Listing, type Result, useEvaluating } from './evaluation.ts';
import { type Listed, listed } from './listing.ts';
import { openMention } from './open-mention.ts';
import { colourOf, labelOf, SystemHeads } from './SystemName.tsx';

const PAGE = 50;

export function Errors({ result }: { result: Result }): ReactElement {
  const { report } = result;
  const listing = useEvaluating((state) => state.listing);
  const classes = errorClassesOf(report);
  const most = Math.max(...report.systems.flatMap(({ errors }) => Object.values(errors)));
  if (classes.length === 0) return <p className="notice good">No system made an error.</p>;
  return (
    <>
      <TableCard title="Errors" note="Of the shown answers, NIL included. Choose a count to see its mentions">
        <thead>
          <tr>
            <th scope="col">Class</th>
            <SystemHeads report={report} />
          </tr>
        </thead>
        <tbody>
          {classes.map((error) => (
            <tr key={error}>
              <th scope="row">
                {ERROR_CLASSES[error].name} <small>{ERROR_CLASSES[error].meaning}</small>
              </th>
              {report.systems.map(({ name, errors: { [error]: count = 0 } }, system) => (
                <td key={name} className="number">
                  <button
                    type="button"
                    className="error-count"
                    disabled={count === 0}
                    aria-label={`${titleFor(report, { system, error })}: ${count}`}
                    aria-pressed={listing?.system === system && listing.error === error}
                    style={
                      { '--ink': colourOf(system), '--share': `${(100 * count) / most}%` } as CSSProperties
                    }
                    onClick={() => useEvaluating.setState({ listing: { system, error } })}
                  >
                    {numeral(count)}
                  </button>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </TableCard>
      {listing && <Mentions key={JSON.stringify(listing)} result={result} listing={listing} />}
    </>
  );
}

function titleFor(report: Report, { system, error, rightIn = system }: Listing): string {
  if (error) return `${labelOf(report, system)}, ${ERROR_CLASSES[error].name.toLowerCase()}`;
  return `${labelOf(report, rightIn)} right, ${labelOf(report, system)} wrong`;
}

function Mentions({ result, listing }: { result: Result; listing: Listing }): ReactElement {
  const { evaluation, report } = result;
  const mentions = useMemo(() => listed(evaluation, listing), [evaluation, listing]);
  const [shown, setShown] = useState(PAGE);
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <section ref={section} className="card stack" tabIndex={-1} aria-label="Mentions with this error">
      <div className="row results-title">
        <h2>
          {titleFor(report, listing)}{' '}
          <span className="muted">
            {counted(mentions.length, 'mention')}. Open one to see how the models weighed it
          </span>
        </h2>
        <IconButton
          icon="close"
          label="Close the list"
          onClick={() => useEvaluating.setState({ listing: undefined })}
        />
      </div>
      <ul className="wrong-mentions">
        {mentions.slice(0, shown).map((entry, i) => (
          // The list only ever grows at its end.
          <li key={i}>
            <WrongMention {...entry} onOpen={() => openMention(result, listing, entry).catch(toastError)} />
          </li>
        ))}
        {shown < mentions.length && (
          <li>
            <Button onClick={() => setShown(shown + 4 * PAGE)}>Show more</Button>
          </li>
        )}
      </ul>
    </section>
  );
}

function WrongMention({ document, judgement, onOpen }: Listed & { onOpen(): void }): ReactElement {
  const { gold, answer, probability, first, rank } = judgement;
  return (
    <button type="button" className="wrong-mention" onClick={onOpen}>
      <InContext text={document.text} span={new Offsets(document.text).spanToUnits(judgement)} />
      <span>
        <small>Gold{rank > 1 && `, ranked ${rank}`}</small> {titleOf(gold) || 'no mention'}
      </span>
      <span>
        <small>Answer{probability !== undefined && `, ${percent(probability)}`}</small>{' '}
        {titleOf(answer) || 'none'}
        {answer === null && first && <span className="muted">, then {first.title}</span>}
      </span>
    </button>
  );
}
