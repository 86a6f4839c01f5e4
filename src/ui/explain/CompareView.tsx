import { memo, type ReactElement, useEffect, useRef, useState } from 'react';
import type { ModelName as Model } from '../../linker/types.ts';
import { counted, percent } from '../../text/wording.ts';
import { sameEntity } from '../../workspace/model.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { classNames } from '../components/class-names.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { ProbabilityBar } from '../components/ProbabilityBar.tsx';
import { titleOf } from '../state/mention-state.ts';
import { MODEL_LABELS, MODELS, RIVALS } from '../state/models.ts';
import { hovering, selectMention } from '../state/navigation.ts';
import { useWorkbench } from '../state/store.ts';
import type { Disagreements } from './disagreements.ts';
import { hueOf, ModelName } from './ModelName.tsx';
import { isContested, type ShownMention, type ViewProps } from './run.ts';

const BACKENDS = { wasm: 'WASM', webgpu: 'WebGPU' };

export function CompareView({
  run,
  selected,
  disagreements,
}: ViewProps & { disagreements: Disagreements }): ReactElement {
  const { count, jump } = disagreements;
  const [onlyContested, setOnlyContested] = useState(false);
  const own = run.mentions.filter(({ margin }) => !margin);
  const open = own.filter(({ fixed }) => !fixed);
  const agreed = open.filter((mention) => !isContested(mention)).length;
  const overruled = open.filter(({ predictions }) =>
    RIVALS.every((model) => !sameEntity(predictions[model].answer, predictions.prior.answer)),
  ).length;
  const elsewhere = count - (open.length - agreed);
  const time = (part: Model | 'candidates'): string =>
    run.milliseconds ? duration(run.milliseconds[part]) : '…';
  return (
    <div className="compare">
      <div className="explain-tools">
        <p data-agreement={agreed / open.length}>
          NCEL and the factor graph agree on{' '}
          <b>
            {agreed} of {open.length}
          </b>{' '}
          {open.length < own.length ? 'open mentions' : 'mentions'}
          {open.length > 0 && ` (${percent(agreed / open.length)})`}.
          {overruled > 0 && ` Both overrule the prior on ${overruled}.`}
          {elsewhere > 0 && ` The rest of the text has ${counted(elsewhere, 'disagreement')}.`}
        </p>
        <Checkbox checked={onlyContested} onChange={setOnlyContested}>
          Only disagreements
        </Checkbox>
        <span className="controls">
          <IconButton icon="up" label="Previous disagreement" onClick={() => jump(-1)} />
          <Button icon="down" shortcut="d" aria-label="Next disagreement" onClick={() => jump(1)}>
            Next
          </Button>
        </span>
      </div>
      <div className="scroller">
        <table className="table" aria-label="Each model’s answers">
          <thead>
            <tr>
              <th scope="col">
                Mention <small>{time('candidates')} to find candidates</small>
              </th>
              {MODELS.map((model) => (
                <th key={model} scope="col">
                  <ModelName model={model} />{' '}
                  <small>
                    {time(model)} · {model === 'prior' ? 'look-up' : BACKENDS[run.backend]}
                  </small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(onlyContested ? own.filter(isContested) : own).map((mention) => (
              <Row key={mention.id} mention={mention} selected={mention === run.mentions[selected]} />
            ))}
          </tbody>
        </table>
        {onlyContested && agreed === open.length && (
          <EmptyState title="The two models agree here">
            <p>Open another text, or take a part of a model away under What if.</p>
          </EmptyState>
        )}
      </div>
    </div>
  );
}

function duration(milliseconds: number): string {
  return milliseconds < 0.05 ? '<0.1 ms' : `${milliseconds.toFixed(1)} ms`;
}

const Row = memo(function Row({
  mention,
  selected,
}: {
  mention: ShownMention;
  selected: boolean;
}): ReactElement {
  const { id, surface, predictions, decision, fixed } = mention;
  const row = useRef<HTMLTableRowElement>(null);
  const hovered = useWorkbench(({ hoveredId }) => hoveredId === id);
  useEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return (
    <tr
      ref={row}
      aria-current={selected}
      className={classNames({ differs: isContested(mention), hovered })}
      onClick={() => selectMention(id)}
      {...hovering(id)}
    >
      <th scope="row">
        <button type="button" tabIndex={selected ? 0 : -1}>
          {surface}
        </button>
        {isContested(mention) && <span className="badge warn">differ</span>}
      </th>
      {fixed ? (
        <td colSpan={MODELS.length} className="muted">
          {titleOf(predictions.ncel.answer)} · {fixed} by you, so certain to every model
        </td>
      ) : (
        MODELS.map((model) => {
          const { answer, probability } = predictions[model];
          const right = decision === undefined ? undefined : sameEntity(answer, decision);
          return (
            <td
              key={model}
              data-model={model}
              data-label={MODEL_LABELS[model]}
              data-right={right}
              style={hueOf(model)}
            >
              <div>
                {right !== undefined && (
                  <span role="img" aria-label={right ? 'as decided' : 'not as decided'} className="verdict">
                    {right ? '✓' : '✗'}
                  </span>
                )}
                <span className="answer">{titleOf(answer)}</span>
                <ProbabilityBar value={probability} model={model} />
              </div>
            </td>
          );
        })
      )}
    </tr>
  );
});
