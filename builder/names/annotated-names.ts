import { namedMentions } from '../../src/candidates/annotated.ts';
import type { DocumentRecord } from '../../src/formats/document.ts';
import { normaliseTitle } from '../../src/text/titles.ts';
import type { Database } from '../database.ts';

/** Makes `annotated_names`: each linked mention of the annotated documents. */
export async function loadAnnotatedNames(
  database: Database,
  annotated: AsyncIterable<DocumentRecord>,
): Promise<void> {
  await database.load('annotated_names', 'key VARCHAR, title VARCHAR, document INT', async (write) => {
    let serial = 0;
    for await (const document of annotated) {
      serial++;
      for (const [key, { title }] of namedMentions(document))
        write(key, normaliseTitle(String(title)), serial);
    }
  });
}
