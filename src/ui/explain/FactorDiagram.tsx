import type { ReactElement } from 'react';
import { classNames } from '../components/class-names.ts';
import { hovering, selectMention } from '../state/navigation.ts';
import { clip, edgesOf, signedScore, windowAround } from './drawing.ts';
import type { ViewProps } from './run.ts';
import { Shape } from './Shape.tsx';

const ROW = 28;
const TOP = 26;
const WIDTH = 490;
/** The x of each part of a row. */
const X = { words: 112, local: 142, variable: 206, title: 220, hinge: 396, pair: 416, end: 482 };
/** A wider window shows its strongest pair factors only. */
const MOST_ROWS = 11;

interface Props extends ViewProps {
  /** The slot that each mention holds. */
  state: readonly number[];
  /** The mention that the last move changed. */
  moved?: number;
}

/** Figure 2 of the paper, on its side: words, their factors, the variables, and the factors between those. */
export function FactorDiagram({ run, selected, state, moved }: Props): ReactElement {
  const edges = edgesOf(run, selected).filter(({ to }) => to.slot === state[to.mention]);
  const held = edges.filter(({ from }) => from.slot === state[selected]);
  const pairs = new Map(held.map(({ to, factor }) => [to.mention, factor]));
  const window = windowAround(run, selected, run.windows.factorGraph);
  const weight = (m: number): number =>
    m === selected ? Number.MAX_VALUE : Math.abs(pairs.get(m) ?? 0) - Math.abs(m - selected) * 1e-6;
  const rows = window
    .toSorted((a, b) => weight(b) - weight(a))
    .slice(0, MOST_ROWS)
    .sort((a, b) => a - b);
  const yOf = (m: number): number => TOP + (rows.indexOf(m) + 0.5) * ROW;
  const strongest = Math.max(0.5, ...[...pairs.values()].map(Math.abs));
  const hidden = window.length - rows.length;

  return (
    <figure>
      <figcaption>
        <h3>Variables and factors</h3> A circle holds an entity. A square scores what it joins (§3.2).
      </figcaption>
      <div className="scroller">
        <svg
          className="drawing factor-diagram"
          viewBox={`0 0 ${WIDTH} ${TOP + rows.length * ROW}`}
          aria-label="Variables and factors"
        >
          <g className="side-name">
            <text x={X.words} y={14} textAnchor="end">
              observed
            </text>
            <text x={X.local - 14} y={14}>
              own factors
            </text>
            <text x={X.variable - 6} y={14}>
              hidden variable
            </text>
            <text x={X.pair - 14} y={14}>
              pair factors
            </text>
          </g>
          <rect className="band" y={yOf(selected) - ROW / 2} width={WIDTH} height={ROW} rx={6} />
          {rows.map((m) => {
            const { id, surface, candidates } = run.mentions[m];
            const entity = candidates.at(state[m]);
            const title = entity?.title ?? 'no candidates';
            const own = run.templates.reduce(
              (sum, { pair }, t) => sum + (pair ? 0 : (entity?.contributions[t] ?? 0)),
              0,
            );
            const pair = m === selected || !entity ? undefined : (pairs.get(m) ?? 0);
            const scores = `own factors ${signedScore(own)}${pair === undefined ? '' : `, pair factors ${signedScore(pair)}`}`;
            return (
              <Shape
                key={id}
                onPress={() => selectMention(id)}
                aria-label={`${surface}: ${title}, ${scores}`}
                className={classNames({ variable: true, selected: m === selected, moved: m === moved })}
                data-title={entity?.title}
                transform={`translate(0 ${yOf(m)})`}
                {...hovering(id)}
              >
                <title>{title}</title>
                <rect className="target" y={-ROW / 2} width={X.hinge} height={ROW} rx={6} />
                {pair !== undefined && (
                  <PairFactor score={pair} share={Math.abs(pair) / strongest} rise={yOf(selected) - yOf(m)} />
                )}
                <text className="surface" x={X.words} y={4.5}>
                  {clip(surface, 15)}
                </text>
                <path className="wire" d={`M${X.words + 6} 0H${X.variable}`} />
                {entity && <Factor x={X.local} score={own} />}
                <circle cx={X.variable} r={7} />
                <text x={X.title} y={4}>
                  {clip(title, 27, candidates)}
                </text>
              </Shape>
            );
          })}
          <circle className="hub" cx={X.end} cy={yOf(selected)} r={2.5} />
          <path className="wire" d={`M${X.hinge} ${yOf(selected)}H${X.end}`} />
        </svg>
      </div>
      <p className="explain-caption">
        A state’s score is the sum of all its squares, and its probability is in proportion to exp(score)
        (equation 1). Pair factors join “{run.mentions[selected].surface}” to the mentions up to{' '}
        {run.windows.factorGraph} away.
        {hidden > 0 && ` The ${hidden} weakest are not drawn.`}
      </p>
    </figure>
  );
}

function Factor({ x, score }: { x: number; score: number }): ReactElement {
  return (
    <>
      <rect className="factor" x={x - 4.5} y={-4.5} width={9} height={9} />
      <text className="figure" x={x + 8} y={-4}>
        {signedScore(score)}
      </text>
    </>
  );
}

/** `rise` is how far below this row the selected one lies. */
function PairFactor({ score, share, rise }: { score: number; share: number; rise: number }): ReactElement {
  const tone = Math.abs(score) < 0.005 ? 'idle' : score < 0 ? 'against' : 'for';
  return (
    <g className={`pair ${tone}`} data-factor={score}>
      <path d={`M${X.hinge} 0H${X.end - 30}Q${X.end} 0 ${X.end} ${rise}`} strokeWidth={1 + 3 * share} />
      <Factor x={X.pair} score={score} />
    </g>
  );
}
