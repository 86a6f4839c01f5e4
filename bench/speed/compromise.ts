// The peer's counterpart of `referent link --detect`: JSON Lines in, and the titles that it spots out.
import { readFileSync } from 'node:fs';
import nlp from 'compromise';
import wikipedia from 'compromise-wikipedia';

nlp.extend(wikipedia);
for (const line of readFileSync(process.argv[2], 'utf8').trimEnd().split('\n')) {
  const { id, text } = JSON.parse(line);
  const document = nlp(text) as ReturnType<typeof nlp> & { wikipedia(): ReturnType<typeof nlp> };
  console.log(JSON.stringify({ id, text, mentions: document.wikipedia().out('array') }));
}
