import { type ReactElement, useState } from 'react';
import { counted } from '../../text/wording.ts';
import { Checkbox } from '../components/Checkbox.tsx';
import { selectMention } from '../state/navigation.ts';
import { Contributions } from './Contributions.tsx';
import { signedScore } from './drawing.ts';
import { FactorDiagram } from './FactorDiagram.tsx';
import { hueOf } from './ModelName.tsx';
import { NoChoice } from './NoChoice.tsx';
import { Player } from './Player.tsx';
import type { Run, ViewProps } from './run.ts';
import { changeSwitches, useExplain } from './settings.ts';

export function FactorGraphView({ run, selected }: ViewProps): ReactElement {
  const { mentions } = run;
  // The margins of a long document's part move too, but not as steps of their own.
  const moves = run.moves.filter(({ mention }) => !mentions[mention].margin);
  const randomStart = useExplain(({ switches }) => switches.randomStart ?? false);
  // Another run has another search, which is shown at its end unless its start is the point.
  const [replay, setReplay] = useState<{ run: Run; step: number }>();
  const opening = randomStart ? 0 : moves.length;
  const step = replay?.run === run ? replay.step : opening;
  const state = mentions.map(({ firstSlot }) => firstSlot);
  const made = step < moves.length ? run.moves.indexOf(moves[step]) : run.moves.length;
  for (const { mention, to } of run.moves.slice(0, made)) state[mention] = to;
  const mention = mentions[selected];

  const go = (to: number): void => {
    setReplay({ run, step: to });
    const move = moves[Math.max(0, to - 1)];
    if (move) selectMention(mentions[move.mention].id);
  };
  return (
    <div className="model-view" style={hueOf('factor-graph')}>
      <div className="explain-tools">
        <Player step={step} last={moves.length} onStep={go}>
          <label className="slider">
            Local search
            <input
              type="range"
              max={moves.length}
              value={step}
              disabled={moves.length === 0}
              onChange={({ target }) => go(target.valueAsNumber)}
            />
            <span aria-hidden="true">
              {step} of {counted(moves.length, 'move')}
            </span>
          </label>
        </Player>
        <Checkbox
          checked={randomStart}
          onChange={(checked) => changeSwitches({ randomStart: checked || undefined })}
        >
          Start at random
        </Checkbox>
        <p className="step-caption" role="status">
          {describeStep({ ...run, moves }, step, randomStart)}
        </p>
      </div>
      <div className="figures factor-figures">
        <FactorDiagram {...{ run, selected, state }} moved={moves[step - 1]?.mention} />
        {mention.fixed || mention.candidates.length === 0 ? (
          <NoChoice mention={mention} />
        ) : (
          <Contributions run={run} mention={mention} />
        )}
      </div>
    </div>
  );
}

function describeStep({ moves, mentions }: Run, step: number, randomStart: boolean): string {
  const start = `Each mention starts at ${randomStart ? 'a random candidate' : 'its best candidate by its own factors'}`;
  if (moves.length === 0) {
    return `${start}, and no change raises the score.${randomStart ? '' : ' Start at random, as the paper does, to watch the search work.'}`;
  }
  if (step === 0)
    return `${start}. The search then makes the single changes that raise the score most (Algorithm 1).`;
  const { mention, from, to, gain } = moves[step - 1];
  const { surface, candidates } = mentions[mention];
  const move = `“${surface}” moves from ${candidates[from].title} to ${candidates[to].title}: score ${signedScore(gain)}.`;
  return step < moves.length ? move : `${move} No further change raises it, so the search ends.`;
}
