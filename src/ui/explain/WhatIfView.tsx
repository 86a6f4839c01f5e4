import type { ReactElement } from 'react';
import type { Entity, ModelName as Model } from '../../linker/types.ts';
import { percent } from '../../text/wording.ts';
import { distinctEntities, entityKey, sameEntity } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { ProbabilityBar } from '../components/ProbabilityBar.tsx';
import { RIVALS } from '../state/models.ts';
import { Changes } from './Changes.tsx';
import { ModelName } from './ModelName.tsx';
import { type ShownMention, useRun, type ViewProps } from './run.ts';
import { Switches } from './Switches.tsx';
import { AS_TRAINED, pin, useExplain } from './settings.ts';

export function WhatIfView({ run, selected }: ViewProps): ReactElement {
  const trained = useRun(AS_TRAINED).run;
  if (!trained) return <progress aria-label="Running the models as trained" />;
  const mention = run.mentions[selected];
  return (
    <div className="figures what-if">
      <Switches trained={trained} />
      <Candidates now={mention} before={trained.mentions.find(({ id }) => id === mention.id) ?? mention} />
      <Changes run={run} trained={trained} />
    </div>
  );
}

function Candidates({ now, before }: { now: ShownMention; before: ShownMention }): ReactElement {
  const pinned = useExplain(({ pins }) => pins[now.id]);
  const entities = distinctEntities([...before.candidates, ...now.candidates]);
  const probability = ({ candidates }: ShownMention, entity: Entity, model: Model): number | undefined =>
    candidates.find((candidate) => sameEntity(candidate, entity))?.probabilities[model];
  return (
    <figure>
      <figcaption>
        <h3>“{now.surface}”</h3> Pin a candidate to see what it does to the other mentions.
      </figcaption>
      <table className="table" aria-label="Candidates of the selected mention">
        <thead>
          <tr>
            <th scope="col">Candidate</th>
            {RIVALS.map((model) => (
              <th key={model} scope="col" className="number">
                <ModelName model={model} />
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {entities.map(({ namespace, id, title }) => {
            const entity = { namespace, id, title };
            const isPinned = !!pinned && sameEntity(pinned, entity);
            return (
              <tr key={entityKey(entity)}>
                <th scope="row">{title}</th>
                {RIVALS.map((model) => {
                  const [old, value] = [before, now].map((mention) => probability(mention, entity, model));
                  const moved = old !== undefined && (value === undefined || percent(old) !== percent(value));
                  return (
                    <td key={model} className="number" data-model={model}>
                      {moved && <span className="was">{percent(old)} → </span>}
                      {value === undefined ? (
                        <span className="was">out</span>
                      ) : (
                        <ProbabilityBar {...{ value, model }} />
                      )}
                    </td>
                  );
                })}
                <td className="number">
                  <Button
                    variant="quiet"
                    aria-label={`Pin ${title}`}
                    aria-pressed={isPinned}
                    onClick={() => pin(now.id, isPinned ? undefined : entity)}
                  >
                    {isPinned ? 'Pinned' : 'Pin'}
                  </Button>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </figure>
  );
}
