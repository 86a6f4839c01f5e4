import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Progress {
  /** Sets how much is done. The note ("120 documents") follows the bar. */
  update(done: number, note?: string): void;
  stop(): void;
}

export interface Reporter {
  say(message: string): void;
  progress(label: string, total?: number): Progress;
}

export interface BuildSettings {
  dumps: string[];
  catalogue?: string;
  /** Annotated files whose names join the dictionary. */
  names: string[];
  credit: string;
  dim: number;
  epochs: number;
  /** How many entities get a learnt vector, at most. */
  vectors: number;
  /** How many entities the pack keeps, the most popular first. */
  entities?: number;
  /** The share of pages that give a passage to `held-out.jsonl`. */
  heldOut: number;
  seed: number;
  threads: number;
}

/** The folder in which stages leave their results for later ones, and for a later run to resume from. */
export class Work<Settings = BuildSettings> {
  private readonly done: Record<string, string>;
  /** Whether a stage has run, which outdates every later one. */
  private fresh = false;

  constructor(
    readonly folder: string,
    readonly settings: Settings,
    readonly reporter: Reporter,
  ) {
    mkdirSync(folder, { recursive: true });
    const path = this.path('stages.json');
    this.done = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** Runs a stage, unless it and all before it have finished with the same inputs. */
  async stage(name: string, inputs: unknown, run: () => Promise<void>): Promise<void> {
    const signature = JSON.stringify(inputs);
    if (!this.fresh && this.done[name] === signature)
      return this.reporter.say(`${name}: kept from the last run`);
    if (!this.fresh) this.forgetFrom(name);
    this.fresh = true;
    const start = performance.now();
    await run();
    this.done[name] = signature;
    this.save();
    this.reporter.say(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
  }

  private forgetFrom(name: string): void {
    const names = Object.keys(this.done);
    if (names.includes(name)) for (const later of names.slice(names.indexOf(name))) delete this.done[later];
    this.save();
  }

  private save(): void {
    writeFileSync(this.path('stages.json'), JSON.stringify(this.done, null, 2));
  }
}
