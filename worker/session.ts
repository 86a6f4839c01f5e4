import type { Table } from '../src/benchmark/table.ts';
import type { Backend } from '../src/compute/backend.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import type { ExplainOptions, Explanation } from '../src/linker/explanation.ts';
import type { Engine } from '../src/linker/linker.ts';
import type {
  BackendName,
  DetectOptions,
  Entity,
  EntityCard,
  EntityRef,
  LinkedDocument,
  LinkOptions,
  LinkRequest,
  Stage,
} from '../src/linker/types.ts';
import type { EvaluateOptions } from '../src/scoring/evaluate.ts';
import type { Scored } from '../src/scoring/score.ts';
import type { Span } from '../src/text/span.ts';
import { OwnPacks, type PackFiles } from './own-packs.ts';
import { SitePack } from './site-pack.ts';
import type { EngineChoices, PackStorage, Report } from './status.ts';

export interface LinkResult {
  documents: LinkedDocument[];
  stages: [stage: Stage, milliseconds: number][];
  backend: BackendName;
}

/** Everything that the page can ask of the worker. A `job` is a number by which it can cancel the call. */
export class Session {
  private readonly sitePack: SitePack;
  private readonly ownPacks: OwnPacks;
  private readonly engine: Promise<Engine>;
  private readonly jobs = new Map<number, AbortController>();

  constructor(
    root: URL,
    choices: EngineChoices,
    private readonly report: Report,
  ) {
    this.sitePack = new SitePack(root, report);
    this.ownPacks = new OwnPacks(root);
    this.engine = this.start(choices);
  }

  async started(): Promise<void> {
    await this.engine;
  }

  cancel(job: number): void {
    this.jobs.get(job)?.abort();
  }

  link(job: number, requests: readonly LinkRequest[], options: LinkOptions): Promise<LinkResult> {
    return this.run(job, async (signal) => {
      const engine = await this.turn(signal);
      const stages: LinkResult['stages'] = [];
      const onStage = (stage: Stage, milliseconds: number): void => {
        signal.throwIfAborted();
        stages.push([stage, milliseconds]);
      };
      const documents = await engine.link(requests, { ...options, onStage });
      // With `auto`, any job may go to the other backend.
      return { documents, stages, backend: engine.backend.name };
    });
  }

  explain(job: number, request: LinkRequest, options: ExplainOptions): Promise<Explanation> {
    return this.run(job, async (signal) => {
      const { explain } = await import('../src/linker/explain.ts');
      return explain(await this.turn(signal), request, options);
    });
  }

  score(
    job: number,
    gold: readonly DocumentRecord[],
    options: EvaluateOptions,
    tell: (documents: number) => void,
  ): Promise<Scored> {
    return this.run(job, async (signal) => {
      const { score } = await import('../src/scoring/score.ts');
      const onProgress = (documents: number): Promise<Engine> => {
        tell(documents);
        return this.turn(signal);
      };
      return score(await this.turn(signal), gold, { ...options, onProgress });
    });
  }

  async adapter(): Promise<Pick<Backend, 'adapter' | 'software'>> {
    const { adapter, software } = (await this.engine).backend;
    return { adapter, software };
  }

  async compareForwardPasses(texts: readonly string[]): Promise<Table> {
    const { compareForwardPasses } = await import('../src/benchmark/forward.ts');
    return compareForwardPasses(await this.engine, texts);
  }

  async detect(text: string, options?: DetectOptions): Promise<Span[]> {
    return (await this.engine).detect(text, options);
  }

  async search(query: string, limit?: number): Promise<{ entities: Entity[]; unread?: string }> {
    let unread: string | undefined;
    const entities = await (await this.engine).search(query, limit, (why) => {
      unread = why;
    });
    return { entities, unread };
  }

  async resolve(ref: EntityRef): Promise<Entity | undefined> {
    return (await this.engine).resolve(ref);
  }

  async resolveQid(qid: string): Promise<Entity | undefined> {
    return (await this.engine).resolveQid(qid);
  }

  async describe(ref: EntityRef): Promise<EntityCard | undefined> {
    return (await this.engine).describe(ref);
  }

  packStorage(): Promise<PackStorage> {
    return this.sitePack.storage();
  }

  downloadEverything(job: number): Promise<void> {
    return this.run(job, async (signal) => {
      let { kept } = await this.sitePack.storage();
      const onBytes = (count: number): void => {
        kept += count;
        this.report({ downloaded: kept });
      };
      await this.sitePack.download({ signal, onBytes });
    });
  }

  freePackData(): Promise<void> {
    return this.sitePack.free();
  }

  addPack(from: PackFiles | string): Promise<string> {
    return typeof from === 'string' ? this.ownPacks.addUrl(from) : this.ownPacks.addFiles(from);
  }

  removePack(namespace: string): Promise<void> {
    return this.ownPacks.remove(namespace);
  }

  ownNamespaces(): Promise<string[]> {
    return this.ownPacks.namespaces();
  }

  packFiles(namespace: string): Promise<Map<string, Uint8Array>> {
    return this.ownPacks.files(namespace);
  }

  private async start(choices: EngineChoices): Promise<Engine> {
    const [{ startEngine }, namespaces] = await Promise.all([
      import('./start-engine.ts'),
      // A browser that offers no database at all has kept no packs.
      this.ownPacks.namespaces().catch(() => []),
    ]);
    const own = namespaces.map((namespace) => this.ownPacks.source(namespace));
    return startEngine(this.sitePack, own, choices, this.report);
  }

  private async run<T>(job: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.jobs.set(job, controller);
    try {
      return await work(controller.signal);
    } finally {
      this.jobs.delete(job);
    }
  }

  /** Lets messages that queued up behind this one in first: the job may be cancelled already. */
  private async turn(signal: AbortSignal): Promise<Engine> {
    const engine = await this.engine;
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    return engine;
  }
}
