import { InputError } from '../../input-error.ts';
import { Offsets } from '../../text/offsets.ts';
import { newId } from '../../workspace/ids.ts';
import { toast } from '../components/toast.ts';
import { AS_TRAINED, type Tab, useExplain } from '../explain/settings.ts';
import { MODELS } from '../state/models.ts';
import { openDocument } from '../state/navigation.ts';
import { addProject, switchProject } from '../state/projects.ts';
import { changeSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import { type Listing, type Result, useEvaluating } from './evaluation.ts';
import type { Listed } from './listing.ts';

/** Shows a scored mention in its text, with the models run as they were for the score. */
export async function openMention(
  result: Result,
  listing: Listing,
  { document: { id, text }, judgement }: Listed,
): Promise<void> {
  await openGold(result);
  const documents = [...useWorkbench.getState().contents.documents.values()].filter(
    (other) => other.text === text,
  );
  const document = documents.find(({ name }) => name === id) ?? documents.at(0);
  if (!document) throw new InputError('That document has been edited or deleted since. Evaluate again.');
  useExplain.setState({ ...AS_TRAINED, evidence: false, tab: tabFor(listing) });
  changeSettings({ explaining: true });
  openDocument(document.id, new Offsets(text).spanToUnits(judgement));
}

/** The view that best shows how the listed system went wrong. */
function tabFor({ system, rightIn }: Listing): Tab {
  const model = MODELS.at(system);
  if (rightIn !== undefined || model === 'prior') return 'compare';
  return model === 'ncel' || model === 'factor-graph' ? model : 'graph';
}

async function openGold(result: Result): Promise<void> {
  const { projects, open } = useWorkbench.getState();
  const project = projects.find(({ id, deleted }) => id === result.projectId && !deleted);
  if (project) return project.id === open?.id ? undefined : switchProject(project.id);
  const projectId = newId();
  useEvaluating.setState({ result: { ...result, projectId } });
  await addProject(result.name, result.gold, { id: projectId });
  toast(`${result.name} is now a project of its own. The results wait under Evaluate.`);
}
