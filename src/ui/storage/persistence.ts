import { create } from 'zustand';
import { readSetting, writeSetting } from '../../site/settings.ts';
import type { WorkspaceState } from '../../workspace/workspace.ts';
import { useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';

/** Actions before the first reminder to back up, and between later ones. */
const FIRST_REMINDER = 20;
const NEXT_REMINDER = 300;

interface Persistence {
  /** The browser has promised not to clear this site's data by itself. Undefined until it has answered. */
  persistent?: boolean;
  /** An earlier visit left projects here, and they are gone. */
  evicted?: boolean;
  /** ISO 8601. */
  lastBackup?: string;
  actionsUntilReminder: number;
}

export const usePersistence = create<Persistence>(() => ({
  lastBackup: readSetting('last-backup'),
  actionsUntilReminder: Number(readSetting('actions-until-reminder') ?? FIRST_REMINDER),
}));

export function isBackupDue({ persistent, actionsUntilReminder }: Persistence): boolean {
  return !persistent && actionsUntilReminder <= 0;
}

export async function askForPersistence(): Promise<boolean> {
  const persistent = (await navigator.storage?.persist().catch(() => false)) ?? false;
  usePersistence.setState({ persistent });
  return persistent;
}

/** Chrome evicts a site's databases and leaves its settings, which then name a project that is not there. */
export function checkForEviction({ projects, unreadable }: WorkspaceState): void {
  if (projects.length === 0 && !unreadable && useSettings.getState().projectId)
    usePersistence.setState({ evicted: true });
}

function remindAfter(actions: number): void {
  usePersistence.setState({ actionsUntilReminder: actions });
  writeSetting('actions-until-reminder', String(actions));
}

export function postponeReminder(): void {
  remindAfter(NEXT_REMINDER);
}

export function noteBackup(): void {
  const lastBackup = new Date().toISOString();
  usePersistence.setState({ lastBackup });
  writeSetting('last-backup', lastBackup);
  postponeReminder();
}

/** Firefox asks its user, so the request waits until there is work to keep. */
export function watchWork(): () => void {
  let asked = false;
  navigator.storage?.persisted().then((persistent) => usePersistence.setState({ persistent }));
  return useWorkbench.subscribe((now, before) => {
    const step = now.contents.history.undo.at(-1);
    if (!step || now.open !== before.open || step === before.contents.history.undo.at(-1)) return;
    remindAfter(usePersistence.getState().actionsUntilReminder - 1);
    if (!asked) askForPersistence();
    asked = true;
  });
}
