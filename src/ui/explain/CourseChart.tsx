import type { ReactElement } from 'react';
import type { ExplainedCandidate } from '../../linker/explanation.ts';
import { percent } from '../../text/wording.ts';
import { clip } from './drawing.ts';
import { courseOf, type Step } from './ncel-steps.ts';

const [WIDTH, HEIGHT] = [380, 150];
const PLOT = { left: 24, right: WIDTH - 24, top: 20, bottom: HEIGHT - 22 };

interface Props {
  candidates: readonly ExplainedCandidate[];
  /** The candidate that is followed. */
  slot: number;
  steps: readonly Step[];
  step: number;
}

/** Each candidate's probability from the prior to the final answer. */
export function CourseChart({ candidates, slot, steps, step }: Props): ReactElement {
  const x = (at: number): number => PLOT.left + ((PLOT.right - PLOT.left) * at) / (steps.length - 1);
  const y = (probability: number): number => PLOT.bottom - (PLOT.bottom - PLOT.top) * probability;
  const courses = candidates.map(courseOf);
  const points = (course: number[]): string => course.map((value, at) => `${x(at)},${y(value)}`).join(' ');
  const spoken = steps.map(({ name }, at) => `${name} ${percent(courses[slot][at])}`).join(', ');
  const peaks = courses.map((course, i) => (i === slot ? 0 : Math.max(...course)));
  const rival = peaks.indexOf(Math.max(...peaks));
  return (
    <figure>
      <figcaption>
        <h3>Step by step</h3> <b>{candidates[slot].title}</b>
        {rival !== slot && <>. Dashed: {clip(candidates[rival].title, 40, candidates)}</>}
      </figcaption>
      <svg className="drawing course" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={spoken}>
        <rect className="band" x={x(step) - 22} width={44} height={HEIGHT} rx={6} />
        {[0, 0.5, 1].map((level) => (
          <path key={level} className="rule" d={`M0 ${y(level)}H${WIDTH}`} />
        ))}
        {candidates.map(
          ({ title }, i) =>
            i !== slot && (
              <polyline key={title} className={i === rival ? 'rival' : ''} points={points(courses[i])} />
            ),
        )}
        <polyline className="followed" points={points(courses[slot])} />
        {steps.map(({ name, short }, at) => (
          <g key={name} transform={`translate(${x(at)} 0)`}>
            <circle cy={y(courses[slot][at])} r={3.5} />
            <text className="value" y={y(courses[slot][at]) - 8} data-probability={courses[slot][at]}>
              {percent(courses[slot][at])}
            </text>
            <text className="label" y={HEIGHT - 6}>
              {short}
            </text>
          </g>
        ))}
      </svg>
    </figure>
  );
}
