import type { DocumentRecord } from '../../formats/document.ts';
import type { LinkRequest } from '../../linker/types.ts';
import { passagesOf, requestFor } from '../../workspace/passages.ts';
import { fromRecord } from '../../workspace/records.ts';
import { engine } from '../engine/engine.ts';
import { EXAMPLES } from '../examples/examples.ts';
import { bundledProjectPath, fetchBundledProject } from '../storage/bundled-project.ts';
import { whenIdle } from './idle.ts';

function requestsOf(record: DocumentRecord): LinkRequest[] {
  const document = fromRecord(record, 0);
  return document.marked
    ? passagesOf(document).map((passage) => requestFor(document, passage))
    : [{ text: record.text }];
}

/** Links the examples and the host's documents, so that their shards are kept. False if any was out of reach. */
export async function fetchBundledShards(): Promise<boolean> {
  const hosted = bundledProjectPath ? (await fetchBundledProject(bundledProjectPath)).documents : [];
  for (const record of [...hosted, ...EXAMPLES]) {
    for (const request of requestsOf(record)) {
      // The user's own text never waits behind more than one of these.
      await whenIdle();
      const [{ mentions }] = await engine.link([request], { models: ['prior'] });
      if (mentions.some((mention) => mention.failed)) return false;
    }
  }
  return true;
}
