import { type CSSProperties, type ReactElement, useState } from 'react';
import { percent } from '../../text/wording.ts';
import { signedScore } from './drawing.ts';
import type { Run, ShownMention } from './run.ts';
import { templateOf } from './vocabulary.ts';

const HINT =
  'Shading marks a lead over the other candidates. Templates with initials are the paper’s; point at any to read what it is.';

/** Each template's part of each candidate's score, the best candidate first. */
export function Contributions({ run, mention }: { run: Run; mention: ShownMention }): ReactElement {
  const [asked, setAsked] = useState<string>();
  const candidates = mention.candidates.toSorted((a, b) => b.score - a.score);
  // Only differences between candidates decide, so a cell is shaded by its lead over its row's least.
  const leads = run.templates.map((_, t) => {
    const parts = candidates.map(({ contributions }) => contributions[t]);
    return parts.map((part) => part - Math.min(...parts));
  });
  const most = Math.max(1, ...leads.flat());
  return (
    <figure>
      <figcaption>
        <h3>Templates</h3> What each adds, with the other mentions as the search leaves them (§3.5)
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div className="scroller" tabIndex={0}>
        <table className="contributions" aria-label="Contributions of the templates">
          <thead>
            <tr>
              <td />
              {candidates.map(({ title }) => (
                <th key={title} scope="col" title={title}>
                  <span>{title}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="totals">
            <tr>
              <th scope="row">
                Score <small>sum of the rows below</small>
              </th>
              {candidates.map(({ title, score }) => (
                <td key={title} data-score={score}>
                  {signedScore(score)}
                </td>
              ))}
            </tr>
            <tr>
              <th scope="row">Probability</th>
              {candidates.map(({ title, probabilities }) => (
                <td key={title} data-probability={probabilities['factor-graph']}>
                  {percent(probabilities['factor-graph'])}
                </td>
              ))}
            </tr>
          </tbody>
          <tbody className="parts">
            {run.templates.map(({ name, part, pair }, t) => {
              const { label, paper, meaning } = templateOf(name, part);
              return (
                <tr key={label} className={pair && !run.templates[t - 1]?.pair ? 'first-pair' : undefined}>
                  <th scope="row">
                    <button
                      type="button"
                      onClick={() => setAsked(meaning)}
                      onPointerEnter={() => setAsked(meaning)}
                      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setAsked(undefined)}
                    >
                      {label}
                    </button>{' '}
                    <small>{[paper, part && 'shared', pair && 'pair'].filter(Boolean).join(' · ')}</small>
                  </th>
                  {candidates.map(({ title, contributions }, i) => (
                    <td
                      key={title}
                      style={{ '--weight': Math.sqrt(leads[t][i] / most) } as CSSProperties}
                      data-contribution={contributions[t]}
                    >
                      {signedScore(contributions[t])}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p className="explain-caption pinned" role="status">
        {asked ?? HINT}
        {run.short &&
          ' This text has three mentions or fewer, so it has its own weights, without TSPR (§4.2).'}
      </p>
    </figure>
  );
}
