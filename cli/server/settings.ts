import { InputError } from '../../src/input-error.ts';
import type { LinkSettings } from '../../src/link-records.ts';
import { MODEL_NAMES } from '../../src/linker/types.ts';
import { quoted } from '../../src/text/wording.ts';

export type Parameters = Record<string, string | undefined>;

export function choiceIn<T extends string>(
  parameters: Parameters,
  name: string,
  choices: readonly T[],
): T | undefined {
  const given = parameters[name];
  const choice = choices.find((one) => one === given);
  if (given === undefined || choice !== undefined) return choice;
  throw new InputError(
    `${name} is ${quoted(given)}, but must be one of ${choices.filter(Boolean).join(', ')}.`,
  );
}

/** The settings that every endpoint takes. */
export function settingsIn(parameters: Parameters): LinkSettings {
  const isOn = (name: string): boolean =>
    (choiceIn(parameters, name, ['', 'true', 'false']) ?? 'false') !== 'false';
  return {
    model: choiceIn(parameters, 'model', MODEL_NAMES),
    detect: isOn('detect'),
    commonNouns: isOn('common-nouns'),
  };
}
