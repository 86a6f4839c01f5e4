import type { Entity } from '../../linker/types.ts';
import { type Place, verdictFor } from '../../workspace/decide.ts';
import { answerOf, surfaceOf, type Verdict } from '../../workspace/model.ts';
import { type Offer, offersFor } from '../../workspace/offers.ts';
import { entityOfLink } from '../../workspace/records.ts';
import { toast } from '../components/toast.ts';
import { giveVerdict, shownSuggestion } from '../state/decisions.ts';
import { openDialog } from '../state/dialogs.ts';
import { type KeyBinding, keyGroup } from '../state/keys.ts';
import type { Walk } from '../state/navigation.ts';
import { projectMemory } from '../state/requests.ts';
import { useSettings } from '../state/settings.ts';
import { type Linked, selectedPlace, useWorkbench } from '../state/store.ts';
import { askToApplyToNamesakes } from './SameNameDialog.tsx';
import { SearchDialog } from './SearchDialog.tsx';

/** What the engine said of these very words. */
export function linkedAt({ document, mention }: Place): Linked | undefined {
  const linked = useWorkbench.getState().linked.get(mention.id);
  return linked?.surface === surfaceOf(document, mention) ? linked : undefined;
}

/** The entities to pick from, in the order of the number keys. */
export function offersAt(place: Place): Offer[] {
  const { document, mention } = place;
  const { model, blind } = useSettings.getState();
  const proposed = mention.proposal && !blind ? entityOfLink(mention.proposal) : undefined;
  const offers = offersFor(
    linkedAt(place)?.predictions[model],
    projectMemory().recall(surfaceOf(document, mention)),
    [answerOf(mention), proposed].filter((entity) => !!entity),
  );
  if (!blind) return offers;
  // The order would give the model's opinion away.
  return offers
    .map(({ entity, chosen }) => ({ entity, chosen }))
    .sort((a, b) => a.entity.title.localeCompare(b.entity.title, 'en'));
}

export interface MentionCommands {
  give(verdict: Verdict): void;
  choose(answer: Entity | null): void;
  accept(): void;
  reopen(): void;
  search(): void;
}

/** What can be done to the selected mention. A decision moves on along `walk`. */
export function mentionCommands(walk: Walk): MentionCommands {
  function give(verdict: Verdict): void {
    const place = selectedPlace();
    if (!place) return;
    giveVerdict(place.mention.id, verdict);
    if (useSettings.getState().advance) walk.advance();
  }
  const choose = (answer: Entity | null): void => give(verdictFor(answer));
  return {
    give,
    choose,
    accept() {
      const place = selectedPlace();
      if (!place) return;
      const suggestion = shownSuggestion(place);
      // A held or doubled key must not turn a correction back into the suggestion.
      if (answerOf(place.mention) !== undefined || place.mention.decision?.verdict === 'rejected')
        walk.advance();
      else if (suggestion) choose(suggestion.entity);
      else if (useSettings.getState().blind)
        toast('Blind mode shows no suggestion. Pick a candidate by its number.');
    },
    reopen() {
      const mention = selectedPlace()?.mention;
      if (mention?.decision) giveVerdict(mention.id, undefined);
    },
    search() {
      const place = selectedPlace();
      if (place)
        openDialog(
          <SearchDialog name={surfaceOf(place.document, place.mention)} place={place} onPick={choose} />,
        );
    },
  };
}

export function mentionKeys(walk: Walk): KeyBinding[] {
  const { give, choose, accept, reopen, search } = mentionCommands(walk);
  function pick(key: string): void {
    const place = selectedPlace();
    const offer = place && offersAt(place)[Number(key) - 1];
    if (offer) choose(offer.entity);
  }
  function stepByArrow(key: string): boolean {
    const isFree = !document.activeElement?.closest('input, .cm-editor, .explain-pane');
    if (isFree) walk.step(key === 'ArrowRight' ? 1 : -1);
    return isFree;
  }
  return [
    ...keyGroup('Deciding', [
      [['Enter', 'a'], 'Accept the suggestion', accept],
      [[...'123456789'], 'Pick a candidate', pick],
      [['0'], 'NIL: it has no article', () => choose(null)],
      [['u'], 'Unsure', () => give({ verdict: 'unsure' })],
      [['x'], 'Not a mention', () => give({ verdict: 'rejected' })],
      [['/'], 'Search, paste a URL or create', search],
      [['s'], 'Apply to the same name', askToApplyToNamesakes],
      [['c'], 'Write a note', () => document.querySelector<HTMLElement>('.note-field')?.focus()],
      [['r'], 'Take the decision back', reopen],
    ]),
    ...keyGroup('Moving', [
      [['j', 'k'], 'Next, previous mention', (key) => void walk.step(key === 'j' ? 1 : -1)],
      [['ArrowRight', 'ArrowLeft'], 'The same, outside the text', stepByArrow],
    ]),
  ];
}
