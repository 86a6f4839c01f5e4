import type { ReactElement } from 'react';
import { MODEL_NAMES } from '../../linker/types.ts';
import { percent } from '../../text/wording.ts';
import type { Place } from '../../workspace/decide.ts';
import { titleOf } from '../state/mention-state.ts';
import { MODEL_LABELS, modelColour } from '../state/models.ts';
import { changeSettings, useSettings } from '../state/settings.ts';
import { linkedAt } from './mention-commands.tsx';

/** Each model's answer, and the choice of the one that suggests. */
export function ModelAnswers({ place }: { place: Place }): ReactElement {
  const chosen = useSettings((settings) => settings.model);
  const predictions = linkedAt(place)?.predictions;
  return (
    <fieldset className="model-answers">
      <legend>Suggest with</legend>
      {MODEL_NAMES.map((model) => {
        const prediction = predictions?.[model];
        return (
          <label key={model} data-model={model} style={{ '--hue': modelColour(model) } as object}>
            <input
              type="radio"
              name="model"
              checked={model === chosen}
              onChange={() => changeSettings({ model })}
            />
            <span className="model-name">{MODEL_LABELS[model]}</span>
            <span className="truncate spacer">{prediction && titleOf(prediction.answer)}</span>
            <span className="tally">{prediction && percent(prediction.probability)}</span>
          </label>
        );
      })}
    </fieldset>
  );
}
