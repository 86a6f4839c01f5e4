import { parentPort, workerData } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import { endpoint } from '../builder/thread-endpoint.ts';
import type { Batch } from '../src/candidates/batch.ts';
import type { Backend } from '../src/compute/backend.ts';
import type { BackendChoice, ModelName } from '../src/linker/types.ts';
import type { ByModel, Models } from '../src/models/models.ts';
import type { Pack } from '../src/pack/pack.ts';
import { Thread } from './thread.ts';

type Weights = Map<string, Uint8Array | undefined>;
type Method = 'predict' | 'score';

/** What the thread offers. It loads TensorFlow.js while the first thread opens the packs. */
class Runner {
  private readonly modules = Promise.all([
    import('../src/compute/backend.ts'),
    import('../src/models/models.ts'),
  ]);
  private models!: Models;

  async open(weights: Weights, choice: BackendChoice): Promise<Backend> {
    const [{ selectBackend }, { loadModels }] = await this.modules;
    this.models = loadModels((name) => weights.get(name));
    return { name: (await selectBackend(choice)).name };
  }

  run(method: Method, batch: Batch, names: readonly ModelName[]): Promise<ByModel> {
    return this.models[method](batch, names);
  }
}

/** The models in a thread of their own, which runs this same file. It takes each batch's arrays over. */
export class ModelsThread extends Thread<Runner> {
  constructor() {
    // A batch's arrays are freed only when the heap is next collected, and a small heap is collected often.
    super(import.meta.url, { runsModels: true }, { maxYoungGenerationSizeMb: 3 });
  }

  async open(pack: Pack, choice: BackendChoice = 'auto'): Promise<[Models, Backend]> {
    const weights = new Map(Object.keys(pack.manifest.weights).map((name) => [name, pack.weights(name)]));
    const backend = await this.call((runner) => runner.open(weights, choice));
    const calling =
      (method: Method): Models[Method] =>
      (batch, names) => {
        const buffers = Object.values(batch).flatMap((part) =>
          ArrayBuffer.isView(part) ? [part.buffer] : [],
        );
        return this.call((runner) => runner.run(method, transfer(batch, buffers), names));
      };
    return [{ predict: calling('predict'), score: calling('score') }, backend];
  }
}

if (parentPort && workerData?.runsModels) expose(new Runner(), endpoint(parentPort));
