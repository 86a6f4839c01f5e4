import { messageOf } from '../input-error.ts';
import { isStorageFull } from '../site/database.ts';
import { type Action, applyAction, type Change } from './action.ts';
import type { Database } from './database.ts';
import { popStep, pushStep, type Step } from './history.ts';
import type { Document, Project, Suggestion, Suggestions } from './model.ts';
import { Observable } from './observable.ts';
import { rebase } from './rebase.ts';
import { type Base, readProject, type Stored, writeProject } from './storage.ts';

const RETRY_MS = 3000;
/** Suggestions can be made again, so they are written in a lull and not with each decision. */
const SUGGESTIONS_DELAY_MS = 2000;

type SaveState =
  | { status: 'saved' | 'saving' }
  /** The edits are still in memory, and saving is tried again. `full`: the browser's storage is full. */
  | { status: 'failed'; full: boolean; message: string };

export interface ProjectState extends Stored {
  /** By document id. */
  suggestions: ReadonlyMap<string, Suggestions>;
  save: SaveState;
  /** The copies that the last clash with another tab left. */
  conflicts: readonly Document[];
}

export interface DispatchOptions {
  /** `none` is for the linker's own changes; `join` extends the last step, as typing does. */
  step?: 'new' | 'join' | 'none';
}

export interface ProjectHost {
  database: Database;
  project(): Project;
  /** Tells the other tabs. */
  announce(): void;
}

/** A project held whole in memory. Each action shows at once and is written behind it. */
export class OpenProject extends Observable<ProjectState> {
  readonly id: string;
  private readonly host: ProjectHost;
  private base: Base;
  /** The changes since `base`, or undefined once a merge has made them no guide to the difference. */
  private unsaved: Change[] | undefined = [];
  private dirty = false;
  private stale = false;
  private working?: Promise<void>;
  private retryTimer?: ReturnType<typeof setTimeout>;
  private readonly unsavedSuggestions = new Set<string>();
  private suggestionsTimer?: ReturnType<typeof setTimeout>;

  constructor(host: ProjectHost, base: Base, suggestions: ProjectState['suggestions']) {
    const { documents, entities, history } = base;
    super({ documents, entities, history, suggestions, save: { status: 'saved' }, conflicts: [] });
    this.id = host.project().id;
    this.host = host;
    this.base = base;
  }

  dispatch(action: Action, { step = 'new' }: DispatchOptions = {}): void {
    if (action.changes.length === 0) return;
    const [contents, inverse] = applyAction(this.state, action);
    let { history } = this.state;
    const last = history.undo.at(-1)?.action;
    if (step === 'join' && last?.label === action.label) {
      inverse.changes = [...inverse.changes, ...last.changes];
      history = popStep(history, 'undo');
    }
    if (step !== 'none') history = { ...pushStep(history, 'undo', inverse), redo: [] };
    this.commit({ ...contents, history }, action);
  }

  /** Gives the action that it applied, if there was a step to undo. */
  undo(): Action | undefined {
    return this.travel('undo', 'redo');
  }

  redo(): Action | undefined {
    return this.travel('redo', 'undo');
  }

  /** Records suggestions, given by document id and mention id, beside those that are there. */
  suggest(fresh: ReadonlyMap<string, Suggestions>): void {
    const suggestions = new Map(this.state.suggestions);
    for (const [id, added] of fresh) {
      const old = suggestions.get(id);
      const merged = new Map<string, Suggestion>();
      for (const mention of this.state.documents.get(id)?.mentions ?? []) {
        const suggestion = added.get(mention.id) ?? old?.get(mention.id);
        if (suggestion) merged.set(mention.id, suggestion);
      }
      suggestions.set(id, merged);
      this.unsavedSuggestions.add(id);
    }
    this.update({ suggestions });
    this.suggestionsTimer ??= setTimeout(() => this.saveSuggestions(), SUGGESTIONS_DELAY_MS);
  }

  /** Writes what is unsaved now. It never rejects: `state.save` tells how it went. */
  async flush(): Promise<void> {
    await this.work();
    await this.saveSuggestions();
  }

  /** Takes in what another tab has written. */
  refresh(): Promise<void> {
    this.stale = true;
    return this.work();
  }

  /** Writes the project even if nothing has changed, which makes a new one known to the database. */
  save(): Promise<void> {
    this.dirty = true;
    return this.work();
  }

  /** Stops trying to save. */
  close(): void {
    clearTimeout(this.retryTimer);
    clearTimeout(this.suggestionsTimer);
  }

  private travel(from: Step['stack'], to: Step['stack']): Action | undefined {
    const action = this.state.history[from].at(-1)?.action;
    if (!action) return undefined;
    const [contents, inverse] = applyAction(this.state, action);
    this.commit({ ...contents, history: pushStep(popStep(this.state.history, from), to, inverse) }, action);
    return action;
  }

  private commit(next: Stored, action: Action): void {
    this.unsaved = this.unsaved?.concat(action.changes);
    this.dirty = true;
    const { save } = this.state;
    this.update({ ...next, save: save.status === 'failed' ? save : { status: 'saving' } });
    this.work();
  }

  /** Reads and writes, one at a time, until this tab and the database agree. */
  private work(): Promise<void> {
    this.working ??= Promise.resolve().then(async () => {
      clearTimeout(this.retryTimer);
      let save: SaveState = { status: 'saved' };
      try {
        while (this.stale || this.dirty) await (this.stale ? this.pull() : this.push());
      } catch (error) {
        save = { status: 'failed', full: isStorageFull(error), message: messageOf(error) };
        this.retryTimer = setTimeout(() => this.work(), RETRY_MS);
      }
      this.working = undefined;
      if (save.status !== this.state.save.status || save.status === 'failed') this.update({ save });
    });
    return this.working;
  }

  private async push(): Promise<void> {
    const { state: next, unsaved: changes, base } = this;
    const written = await this.host.database((connection) =>
      writeProject(connection, this.host.project(), base, next, changes ?? []),
    );
    if (!written) {
      this.stale = true;
      return;
    }
    this.base = written;
    this.dirty = this.state.documents !== next.documents;
    this.unsaved = this.dirty ? this.unsaved?.slice(changes?.length) : [];
    this.host.announce();
  }

  private async pull(): Promise<void> {
    // Cleared first, so that news which arrives during the read causes another.
    this.stale = false;
    const theirs = await this.host.database((connection) => readProject(connection, this.id, this.base));
    const { copies, ...merged } = rebase(this.base, this.state, theirs);
    this.base = theirs;
    if (this.dirty) this.unsaved = undefined;
    this.update({ ...merged, conflicts: copies.length > 0 ? copies : this.state.conflicts });
  }

  private async saveSuggestions(): Promise<void> {
    clearTimeout(this.suggestionsTimer);
    this.suggestionsTimer = undefined;
    const ids = [...this.unsavedSuggestions];
    this.unsavedSuggestions.clear();
    try {
      for (const id of ids) {
        const suggestions = this.state.suggestions.get(id);
        if (!suggestions || !this.state.documents.has(id)) continue;
        await this.host.database((db) => db.put('suggestions', { id, suggestions }, [this.id, id]));
      }
    } catch {
      // Nobody's work is in them: the linker makes them again when the document is opened.
    }
  }
}
