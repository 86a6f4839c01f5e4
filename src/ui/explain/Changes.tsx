import type { ReactElement } from 'react';
import { counted, percent } from '../../text/wording.ts';
import { sameEntity } from '../../workspace/model.ts';
import { titleOf } from '../state/mention-state.ts';
import { RIVALS } from '../state/models.ts';
import { selectMention } from '../state/navigation.ts';
import { useAlterations } from './alterations.ts';
import { ModelName } from './ModelName.tsx';
import type { Run } from './run.ts';

/** Answers that stand are listed too, if their probability moves this far and there is room. */
const LEAST_SHIFT = 0.02;
const ROOM = 6;

/** What differs between a run and the one as trained: new answers first, then the largest shifts. */
export function Changes({ run, trained }: { run: Run; trained: Run }): ReactElement {
  const altered = useAlterations(run).length > 0;
  const before = new Map(trained.mentions.map(({ id, predictions }) => [id, predictions]));
  const changes = run.mentions.flatMap(({ id, surface, predictions, fixed }) =>
    RIVALS.flatMap((model) => {
      const [old, now] = [before.get(id)?.[model], predictions[model]];
      if (!old || fixed) return [];
      const shift = Math.abs(now.probability - old.probability);
      return [{ id, surface, model, old, now, shift, flipped: !sameEntity(old.answer, now.answer) }];
    }),
  );
  const flips = changes.filter(({ flipped }) => flipped);
  const shifts = changes
    .filter(({ flipped, shift }) => !flipped && shift >= LEAST_SHIFT)
    .sort((a, b) => b.shift - a.shift)
    .slice(0, Math.max(0, ROOM - flips.length));
  return (
    <figure>
      <figcaption>
        <h3>What changes</h3> <span role="status">{altered && counted(flips.length, 'new answer')}</span>
      </figcaption>
      {flips.length + shifts.length === 0 && (
        <p className="muted">
          {altered
            ? `No other probability moves by ${100 * LEAST_SHIFT} points.`
            : 'Move a slider, clear a box or pin a candidate.'}
        </p>
      )}
      <ul className="changed-answers">
        {[...flips, ...shifts].map(({ id, surface, model, old, now, flipped }) => (
          <li key={`${id} ${model}`}>
            <button type="button" onClick={() => selectMention(id)}>
              <span className="row">
                <b>{surface}</b>
                <small>
                  <ModelName model={model} />
                </small>
              </span>
              {flipped && <span className="was">{titleOf(old.answer)} → </span>}
              <span className={flipped ? 'flipped' : undefined}>{titleOf(now.answer)}</span>{' '}
              <span className="was">
                {!flipped && `${percent(old.probability)} → `}
                {percent(now.probability)}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </figure>
  );
}
