import type { ReactElement } from 'react';
import type { Edge, ExplainedCandidate, Node } from '../../linker/explanation.ts';
import { percent } from '../../text/wording.ts';
import { hovering, selectMention } from '../state/navigation.ts';
import { clip, edgesOf, type Point, radiusOf, windowAround } from './drawing.ts';
import { courseOf, leaderAt } from './ncel-steps.ts';
import type { ViewProps } from './run.ts';
import { Shape } from './Shape.tsx';
import { describeWeights } from './vocabulary.ts';

const WIDTH = 740;
const MIDDLE = WIDTH / 2;
/** A candidate of the selected mention. */
const PILL = { width: 228, height: 23, pitch: 27 };
/** A neighbour: its name, a dot for each candidate, and the likeliest one's title. */
const SIDE = { width: 176, pitch: 54 };
const TOP = 28;

interface Props extends ViewProps {
  /** The candidate that is followed. */
  slot: number;
  step: number;
  convolves?: boolean;
  onFollow(slot: number): void;
}

/** The selected mention's candidates, between the mentions before it and those after it. */
export function SubGraph({ run, selected, slot, step, convolves, onFollow }: Props): ReactElement {
  const { candidates, surface } = run.mentions[selected];
  const window = windowAround(run, selected, run.windows.ncel);
  const sides = [window.filter((m) => m < selected), window.filter((m) => m > selected)];
  const body = Math.max(candidates.length * PILL.pitch, ...sides.map(({ length }) => length * SIDE.pitch));
  const candidateAt = ({ mention, slot }: Node): ExplainedCandidate => run.mentions[mention].candidates[slot];
  const pillTop = (at: number): number => TOP + (body - candidates.length * PILL.pitch) / 2 + at * PILL.pitch;

  const topOf = (side: number[]): number => TOP + (body - side.length * SIDE.pitch) / 2;

  function dotOf({ mention, slot }: Node): Point {
    const after = mention > selected;
    const side = sides[Number(after)];
    const pitch = Math.min(17, SIDE.width / run.slots);
    const inset = SIDE.width - 8 - slot * pitch;

    return { x: after ? WIDTH - inset : inset, y: topOf(side) + side.indexOf(mention) * SIDE.pitch + 24 };
  }

  function pathOf({ from, to }: Edge): string {
    const outward = Math.sign(to.mention - selected);
    const [x, y] = [MIDDLE + (outward * PILL.width) / 2, pillTop(from.slot) + PILL.height / 2];
    const dot = dotOf(to);
    const gate = MIDDLE + outward * (MIDDLE - SIDE.width - 24);
    return `M${x} ${y}C${x + outward * 44} ${y} ${gate} ${dot.y - 4 * to.slot} ${dot.x} ${dot.y}`;
  }

  // A convolution hears each neighbour as loudly as the step before believed in it.
  const heard = ({ to, relatedness }: Edge): number =>
    Math.min(1, relatedness) * courseOf(candidateAt(to))[convolves ? step - 1 : step];
  const edges = edgesOf(run, selected).filter(({ relatedness }) => relatedness > 0);
  const own = edges.filter(({ from }) => from.slot === slot).sort((a, b) => heard(b) - heard(a));
  const draw = (edge: Edge): ReactElement => (
    <path
      key={`${edge.from.slot} ${edge.to.mention} ${edge.to.slot}`}
      className={edge.from.slot === slot ? 'active' : 'plain'}
      d={pathOf(edge)}
      strokeWidth={0.5 + 4 * heard(edge)}
      opacity={0.15 + 0.85 * Math.sqrt(heard(edge))}
    >
      <title>{`${candidateAt(edge.to).title}: ${describeWeights(run.edgeKinds, edge.weights)}`}</title>
    </path>
  );

  return (
    <figure>
      <figcaption>
        <h3>Sub-graph</h3> A window of {run.windows.ncel} mentions each side. Pick a candidate to follow it.
      </figcaption>
      <div className="scroller" ref={centre}>
        <svg className="drawing sub-graph" viewBox={`0 0 ${WIDTH} ${TOP + body}`} aria-label="Sub-graph">
          <text className="side-name" x={SIDE.width} y={topOf(sides[0]) - 12} textAnchor="end">
            {sides[0].length > 0 && 'before'}
          </text>
          <text className="surface" x={MIDDLE} y={pillTop(0) - 10}>
            {clip(surface, 30)}
          </text>
          <text className="side-name" x={WIDTH - SIDE.width} y={topOf(sides[1]) - 12}>
            {sides[1].length > 0 && 'after'}
          </text>
          <g className={step < 2 ? 'edges unused' : 'edges'}>
            {edges.filter((edge) => edge.from.slot !== slot && heard(edge) > 0.1).map(draw)}
            {own.map(draw)}
          </g>
          {sides.flat().map((m) => (
            <Neighbour key={run.mentions[m].id} {...{ run, selected, step, dotOf }} at={m} />
          ))}
          {candidates.map((candidate, at) => {
            const probability = courseOf(candidate)[step];
            return (
              <Shape
                key={candidate.title}
                onPress={() => onFollow(at)}
                aria-pressed={at === slot}
                className="pill"
                data-title={candidate.title}
                data-probability={probability}
                transform={`translate(${MIDDLE - PILL.width / 2} ${pillTop(at)})`}
              >
                <title>{`${candidate.title}, ${percent(probability)}`}</title>
                <rect className="track" width={PILL.width} height={PILL.height} rx={5} />
                <rect className="fill" width={PILL.width * probability} height={PILL.height} rx={5} />
                <text x={8} y={15.5}>
                  {clip(candidate.title, 30, candidates)}
                </text>
                <text x={PILL.width - 7} y={15.5} textAnchor="end">
                  {percent(probability)}
                </text>
              </Shape>
            );
          })}
        </svg>
      </div>
      <p className="explain-caption">
        {own.length === 0
          ? `${candidates[slot].title} has no edge in this window.`
          : `Strongest support: ${own
              .slice(0, 2)
              .map(
                ({ to, weights }) => `${candidateAt(to).title} (${describeWeights(run.edgeKinds, weights)})`,
              )
              .join('; ')}.`}
      </p>
    </figure>
  );
}

/** On a narrow screen the mention's own candidates come first. */
function centre(box: HTMLElement | null): void {
  box?.scrollTo((box.scrollWidth - box.clientWidth) / 2, 0);
}

interface NeighbourProps extends ViewProps {
  at: number;
  step: number;
  dotOf(node: Node): Point;
}

function Neighbour({ run, selected, at, step, dotOf }: NeighbourProps): ReactElement {
  const { id, surface, candidates } = run.mentions[at];
  const { y } = dotOf({ mention: at, slot: 0 });
  const [x, textAnchor] =
    at > selected ? [WIDTH - SIDE.width, 'start' as const] : [SIDE.width, 'end' as const];
  const leader = leaderAt(candidates, step);
  return (
    <Shape
      onPress={() => selectMention(id)}
      aria-label={`${surface}: ${candidates[leader]?.title ?? 'no candidates'}`}
      className="neighbour"
      {...hovering(id)}
    >
      <rect
        className="target"
        x={at > selected ? x : 0}
        y={y - 26}
        width={SIDE.width}
        height={SIDE.pitch - 4}
        rx={6}
      />
      <text className="surface" x={x} y={y - 12} style={{ textAnchor }}>
        {clip(surface, 24)}
      </text>
      {candidates.map((candidate, slot) => (
        <circle
          key={candidate.title}
          className={slot === leader ? 'leader' : ''}
          cx={dotOf({ mention: at, slot }).x}
          cy={y}
          r={radiusOf(courseOf(candidate)[step], 7)}
        >
          <title>{`${candidate.title}, ${percent(courseOf(candidate)[step])}`}</title>
        </circle>
      ))}
      <text className="label" x={x} y={y + 19} style={{ textAnchor }}>
        {clip(candidates[leader]?.title ?? 'no candidates', 30, candidates)}
      </text>
    </Shape>
  );
}
