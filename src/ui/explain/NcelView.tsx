import { type ReactElement, useState } from 'react';
import { Segmented } from '../components/Segmented.tsx';
import { Attention } from './Attention.tsx';
import { CourseChart } from './CourseChart.tsx';
import { hueOf } from './ModelName.tsx';
import { NoChoice } from './NoChoice.tsx';
import { leaderAt, stepsOf } from './ncel-steps.ts';
import { Player } from './Player.tsx';
import type { ViewProps } from './run.ts';
import { SubGraph } from './SubGraph.tsx';

export function NcelView({ run, selected }: ViewProps): ReactElement {
  const steps = stepsOf(run);
  const last = steps.length - 1;
  const [wanted, setStep] = useState(last);
  const [followed, setFollowed] = useState<{ mentionId: string; title: string }>();
  const step = Math.min(wanted, last);
  const mention = run.mentions[selected];
  const { id, candidates } = mention;
  if (mention.fixed || candidates.length === 0) return <NoChoice mention={mention} />;

  const picked = candidates.findIndex(({ title }) => followed?.mentionId === id && title === followed.title);
  const slot = picked < 0 ? leaderAt(candidates, last) : picked;
  const follow = (next: number): void => setFollowed({ mentionId: id, title: candidates[next].title });
  return (
    <div className="model-view" style={hueOf('ncel')}>
      <div className="explain-tools">
        <Player step={step} last={last} onStep={setStep}>
          <Segmented
            label="Step of NCEL"
            value={String(step)}
            options={steps.map(({ name, short }, i) => ({
              value: String(i),
              label: (
                <span data-short={short}>
                  <span>{name}</span>
                </span>
              ),
            }))}
            onChange={(value) => setStep(Number(value))}
          />
        </Player>
        <p className="step-caption" role="status">
          {steps[step].caption}
        </p>
      </div>
      <div className="figures ncel-figures">
        <SubGraph {...{ run, selected, slot, step }} convolves={steps[step].convolves} onFollow={follow} />
        <div className="stack">
          <Attention document={run.document} mention={mention} candidate={candidates[slot]} />
          <CourseChart {...{ candidates, slot, steps, step }} />
        </div>
      </div>
    </div>
  );
}
