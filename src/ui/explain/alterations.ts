import { counted } from '../../text/wording.ts';
import type { Run } from './run.ts';
import { useExplain } from './settings.ts';

/** How a run departs from the models as trained, in a few words each. */
export function useAlterations(run: Run): string[] {
  const { window, slots, graph, attention, templatesOff, randomStart } = useExplain(
    ({ switches }) => switches,
  );
  const pins = run.mentions.filter(({ fixed }) => fixed === 'pinned').length;
  return [
    window && `window ±${window}`,
    slots && counted(slots, 'candidate'),
    graph === false && 'no graph',
    attention === false && 'no attention',
    templatesOff && `${counted(templatesOff.length, 'template')} off`,
    randomStart && 'random start',
    pins && counted(pins, 'pin'),
  ].filter((change) => typeof change === 'string');
}
