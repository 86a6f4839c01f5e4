import { createElement } from 'react';
import { InputError } from '../../input-error.ts';
import { Offsets } from '../../text/offsets.ts';
import { spanKey } from '../../text/span.ts';
import { numeral } from '../../text/wording.ts';
import { nameFor } from '../../workspace/documents.ts';
import { answerOf, type Document, isRejected } from '../../workspace/model.ts';
import { toast } from '../components/toast.ts';
import { useExplain } from '../explain/settings.ts';
import { openDialog } from '../state/dialogs.ts';
import { openDocument, selectMention } from '../state/navigation.ts';
import { addProject, importRecords, switchProject } from '../state/projects.ts';
import { changeSettings, useSettings } from '../state/settings.ts';
import { currentDocument, useWorkbench } from '../state/store.ts';
import { LinkDialog } from './LinkDialog.tsx';
import { fromFragment, MOST_SHARED_CHARACTERS, type SharedView, toFragment } from './shared-view.ts';

/** Texts that came by link are kept apart from a person's own work. */
const PROJECT = { id: 'shared-links', name: 'Opened from links' };

/** The text is in the fragment, which a browser never sends to the host. */
export async function copySharedLink(): Promise<void> {
  const document = currentDocument();
  if (!document?.text) throw new InputError('There is no text to share.');
  if (document.text.length > MOST_SHARED_CHARACTERS) {
    const most = numeral(MOST_SHARED_CHARACTERS);
    throw new InputError(`A link holds at most ${most} characters of text. Export this document instead.`);
  }
  const link = new URL(toFragment(viewOf(document)), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    toast('Link copied. It holds the text itself, so anyone who has it can read that.');
  } catch {
    openDialog(createElement(LinkDialog, { link }));
  }
}

/** Decisions that the models were told of travel as pins, so that the same numbers come out. */
function viewOf({ text, mentions: all }: Document): SharedView {
  const { explaining, model: usual } = useSettings.getState();
  const { tab, model = usual, threshold, switches, pins, evidence } = useExplain.getState();
  const mentions = all.filter((mention) => !isRejected(mention));
  const isTold = evidence && mentions.some((mention) => answerOf(mention) === undefined);
  const selected = mentions.findIndex(({ id }) => id === useWorkbench.getState().selectedId);
  return {
    version: 1,
    text,
    spans: mentions.map(({ start, end }) => [start, end]),
    selected: selected < 0 ? undefined : selected,
    tab: explaining ? tab : undefined,
    model,
    threshold,
    switches,
    pins: mentions.flatMap((mention, i): SharedView['pins'] => {
      const entity = mention.id in pins || !isTold ? pins[mention.id] : answerOf(mention);
      return entity === undefined
        ? []
        : [[i, entity && { namespace: entity.namespace, id: entity.id, title: entity.title }]];
    }),
  };
}

export async function openSharedLink(): Promise<void> {
  const view = fromFragment(location.hash);
  if (!view) return;
  const { projects } = useWorkbench.getState();
  const known = projects.find(({ id, deleted }) => id.startsWith(PROJECT.id) && !deleted);
  if (known) await switchProject(known.id);
  else await addProject(PROJECT.name, [], { id: `${PROJECT.id}-${Date.now()}` });
  await openText(view);
  history.replaceState(null, '', location.pathname + location.search);

  const ids = new Map(currentDocument()?.mentions.map((mention) => [spanKey(mention), mention.id]));
  const keys = view.spans.map(([start, end]) => spanKey({ start, end }));
  const idAt = (i: number): string | undefined => ids.get(keys[i]);
  const { tab, model, threshold, switches, selected = 0 } = view;
  const pins = Object.fromEntries(view.pins.map(([i, entity]) => [idAt(i), entity]));
  useExplain.setState({ tab: tab ?? 'graph', model, threshold, switches, pins });
  changeSettings({ explaining: tab !== undefined });
  selectMention(idAt(selected));
}

/** Opening a link twice adds its text once. */
async function openText({ text, spans }: SharedView): Promise<void> {
  const { contents } = useWorkbench.getState();
  const marked = ({ mentions }: Document): string => mentions.map(({ start, end }) => [start, end]).join();
  const same = [...contents.documents.values()].find(
    (other) => other.text === text && marked(other) === spans.join(),
  );
  const offsets = new Offsets(text);
  const mentions = spans.map(([start, end]) => offsets.spanToCodePoints({ start, end }));
  if (same) openDocument(same.id);
  else
    await importRecords([
      { id: nameFor(text, contents), text, mentions: mentions.length > 0 ? mentions : undefined },
    ]);
}
