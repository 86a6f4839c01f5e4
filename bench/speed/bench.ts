import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readDocuments } from '../../cli/read-documents.ts';
import { softwareGpuEnvironment } from '../../scripts/software-gpu.js';
import { type Case, casesOf, type Plan } from '../../src/benchmark/cases.ts';
import { generatedTexts } from '../../src/benchmark/texts.ts';
import type { DocumentRecord } from '../../src/formats/document.ts';
import { InputError } from '../../src/input-error.ts';
import { runNode, script } from './processes.ts';
import type { Tasks } from './tasks.ts';

export interface Flags extends Omit<Plan, 'software'> {
  texts?: string[];
  build: string;
  against?: string;
  documents: number;
  pages: number;
}

interface Gpu {
  name: string;
  software: boolean;
  /** The environment in which Node finds it. */
  env: object;
}

/** What the sections share: the flags, a scratch folder, the texts and the adapter. */
export class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'referent-bench-'));
  gpu?: Gpu;
  private readonly given: DocumentRecord[] = [];
  private files = 0;

  constructor(readonly flags: Flags) {}

  async prepare(): Promise<void> {
    const { texts, backends } = this.flags;
    for await (const record of texts ? readDocuments(texts) : [])
      if (record.mentions?.length) this.given.push(record);
    if (texts && this.given.length === 0)
      throw new InputError('--texts needs documents with marked mentions.');
    for (const env of backends.includes('webgpu') ? [{}, softwareGpuEnvironment()] : []) {
      this.gpu ??= await runNode([script('tasks.js'), 'adapter', '[]'], env).then(
        ({ output }) => ({ ...JSON.parse(output), env }),
        () => undefined,
      );
    }
  }

  get cases(): Case[] {
    const backends = this.flags.backends.filter((backend) => this.gpu || backend !== 'webgpu');
    return casesOf({ ...this.flags, backends, software: this.gpu?.software ?? false });
  }

  /** The command line's entry in a compiled build. */
  command(build = this.flags.build): string {
    return join(build, 'cli', 'main.js');
  }

  async task<Name extends keyof Tasks>(
    name: Name,
    ...parameters: Parameters<Tasks[Name]>
  ): Promise<{ result: Awaited<ReturnType<Tasks[Name]>>; peakMegabytes: number }> {
    const ended = await runNode([script('tasks.js'), name, JSON.stringify(parameters)], this.gpu?.env);
    return { result: JSON.parse(ended.output), peakMegabytes: ended.peakMegabytes };
  }

  /** Texts with about this many mentions in all. Given documents are used again if they have too few. */
  texts(mentions: number): string[] {
    if (this.given.length === 0) return generatedTexts(mentions);
    const texts: string[] = [];
    for (let left = mentions; left > 0; ) {
      const { text, mentions: marked = [] } = this.given[texts.length % this.given.length];
      texts.push(left < marked.length ? [...text].slice(0, marked[left - 1].end).join('') : text);
      left -= marked.length;
    }
    return texts;
  }

  documents(count: number): string[] {
    if (this.given.length === 0) return generatedTexts(30 * count, 30);
    return Array.from({ length: count }, (_, i) => this.given[i % this.given.length].text);
  }

  /** Writes texts as JSON Lines, and gives the path. */
  fileOf(texts: readonly string[]): string {
    const path = join(this.folder, `${++this.files}.jsonl`);
    writeFileSync(path, texts.map((text, id) => `${JSON.stringify({ id: String(id), text })}\n`).join(''));
    return path;
  }
}
