import { InputError, messageOf } from '../input-error.ts';
import { byId } from '../maps.ts';
import { type Database, keysOf, PROJECT_STORES, STORES, workspaceDatabase } from './database.ts';
import { newId } from './ids.ts';
import type { Project, ProjectSnapshot } from './model.ts';
import { Observable } from './observable.ts';
import { OpenProject, type ProjectState } from './open-project.ts';
import { type Base, NO_BASE, readProject, readSuggestions } from './storage.ts';

export interface WorkspaceState {
  /** Oldest first, those in the bin included. */
  projects: readonly Project[];
  /** Why the list of projects could not be read. */
  unreadable?: string;
}

/** All the projects of one site in this browser. */
export class Workspace extends Observable<WorkspaceState> {
  private readonly database: Database;
  /** Carries the id of a project that a tab has written. */
  private readonly channel: BroadcastChannel;
  private readonly opened = new Map<string, OpenProject>();

  private constructor(name: string) {
    super({ projects: [] });
    this.database = workspaceDatabase(name);
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = ({ data }: MessageEvent<string>) => {
      this.opened.get(data)?.refresh();
      this.readProjects();
    };
  }

  /** Where storage cannot be used, the workspace still works in memory, and saving says that it fails. */
  static async open(name: string): Promise<Workspace> {
    const workspace = new Workspace(name);
    await workspace.readProjects();
    return workspace;
  }

  /** Whether closing the tab now would lose an action. */
  get hasUnsaved(): boolean {
    return [...this.opened.values()].some(({ state }) => state.save.status !== 'saved');
  }

  async openProject(id: string): Promise<OpenProject> {
    const loaded =
      this.opened.get(id) ??
      (await this.database(async (connection) => ({
        base: await readProject(connection, id, NO_BASE),
        suggestions: await readSuggestions(connection, id),
      })));
    if (loaded instanceof OpenProject) return loaded;
    return this.opened.get(id) ?? this.hold(id, loaded.base, loaded.suggestions);
  }

  /** Lets go of a project's memory, unless it holds work that could not be saved. */
  async release(project: OpenProject, isWanted: () => boolean): Promise<void> {
    await project.flush();
    if (project.state.save.status !== 'saved' || isWanted()) return;
    project.close();
    this.opened.delete(project.id);
  }

  createProject(name: string, id = newId()): Promise<OpenProject> {
    return this.addProject({
      project: { id, name, createdAt: new Date().toISOString() },
      documents: [],
      entities: [],
    });
  }

  /** Adds a project with its contents and no history. `state.save` of the result tells if it was stored. */
  async addProject({ project, documents, entities }: ProjectSnapshot): Promise<OpenProject> {
    if (this.state.projects.some(({ id }) => id === project.id)) {
      throw new InputError(`The project "${project.name}" is already here.`);
    }
    this.update({ projects: [...this.state.projects, project] });
    const opened = this.hold(project.id, NO_BASE, new Map());
    const changes = [
      ...documents.map((document) => ({ kind: 'document', id: document.id, document }) as const),
      ...entities.map((entity) => ({ kind: 'entity', id: entity.id, entity }) as const),
    ];
    opened.dispatch({ label: 'Add project', changes }, { step: 'none' });
    await opened.save();
    return opened;
  }

  /** A project as it is now, unsaved edits included. */
  async snapshot(id: string): Promise<ProjectSnapshot> {
    const { documents, entities } =
      this.opened.get(id)?.state ?? (await this.database((db) => readProject(db, id, NO_BASE)));
    return {
      project: this.project(id),
      documents: [...documents.values()],
      entities: [...entities.values()],
    };
  }

  /** Renames a project, or moves it to or from the bin. */
  async updateProject(id: string, fields: Pick<Partial<Project>, 'name' | 'deleted'>): Promise<void> {
    const project = { ...this.project(id), ...fields };
    // If the browser has cleared the database, the record alone would pass for a project with no documents.
    await this.opened.get(id)?.save();
    await this.database((connection) => connection.put('projects', project, id));
    this.update({ projects: this.state.projects.map((other) => (other.id === id ? project : other)) });
    this.channel.postMessage(id);
  }

  /** Deletes a project for good. */
  async eraseProject(id: string): Promise<void> {
    await this.opened.get(id)?.flush();
    await this.database(async (connection) => {
      const transaction = connection.transaction(STORES, 'readwrite');
      await Promise.all([
        transaction.objectStore('projects').delete(id),
        ...PROJECT_STORES.map((store) => transaction.objectStore(store).delete(keysOf(id))),
        transaction.done,
      ]);
    });
    this.opened.get(id)?.close();
    this.opened.delete(id);
    this.update({ projects: this.state.projects.filter((project) => project.id !== id) });
    this.channel.postMessage(id);
  }

  close(): void {
    for (const project of this.opened.values()) project.close();
    this.channel.close();
  }

  private project(id: string): Project {
    const project = this.state.projects.find((other) => other.id === id);
    if (!project) throw new InputError('That project is no longer in this browser.');
    return project;
  }

  private hold(id: string, base: Base, suggestions: ProjectState['suggestions']): OpenProject {
    const host = {
      database: this.database,
      project: () => this.project(id),
      announce: () => this.channel.postMessage(id),
    };
    const project = new OpenProject(host, base, suggestions);
    this.opened.set(id, project);
    return project;
  }

  private async readProjects(): Promise<void> {
    try {
      const stored = await this.database((connection) => connection.getAll('projects'));
      const held = this.state.projects.filter(({ id }) => this.opened.has(id));
      const projects = [...byId([...held, ...stored]).values()];
      this.update({
        projects: projects.sort((a, b) => a.createdAt.localeCompare(b.createdAt)),
        unreadable: undefined,
      });
    } catch (error) {
      this.update({ unreadable: messageOf(error) });
    }
  }
}
