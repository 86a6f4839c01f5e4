import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { hashKey } from '../../src/mentions/forms.ts';
import {
  CONTINUES,
  encodeGazetteer,
  entryOf,
  type Facts,
  LONGEST_NAME,
  Role,
} from '../../src/mentions/gazetteer.ts';
import type { Span } from '../../src/text/span.ts';
import { detached, readRows } from '../rows.ts';
import { Shortlist } from '../shortlist.ts';
import { type Usage, UsageCounter } from './usage.ts';

/** These two fill about 1.4 MB. */
const MOST_NAMES = 340_000;
const MOST_WORDS = 130_000;
/** Shares settle long before the end of a full dump, so no more of the corpus than this is read. */
const MOST_CHARACTERS = 600_000_000;
/** In ranking names, this many monthly page views are worth one link. */
const VIEWS_A_LINK = 600;

interface Name {
  key: string;
  links: number;
  lowerLinks: number;
  score: number;
}

/** The mention finder's dictionary: the best-known names and commonest words, and how each is written. */
export async function buildGazetteer(workDir: string): Promise<Uint8Array> {
  const names = await readBestNames(join(workDir, 'name-stats.tsv'));
  const counter = new UsageCounter(names.map(({ key }) => key));
  const files = (await readdir(workDir)).filter((file) => /^corpus-.*\.tsv$/.test(file)).sort();
  for (const file of files) {
    let left = MOST_CHARACTERS / files.length;
    for await (const rows of readRows(join(workDir, file))) {
      for (const [, kind, text, ...links] of rows) {
        if (kind !== 'heading') counter.add(text, spansOf(links), kind === 'prose');
        left -= text.length;
      }
      if (left <= 0) break;
    }
  }
  counter.assignClasses();

  const entries = new Map<number, number>();
  for (const [hash, usage] of counter.commonestWords(MOST_WORDS)) entries.set(hash, entryOf(factsOf(usage)));
  for (const name of names) {
    const hash = hashKey(name.key);
    entries.set(hash, entryOf(factsOf(counter.usageOf(hash), name)));
  }
  for (const hash of counter.openings) entries.set(hash, (entries.get(hash) ?? 0) | CONTINUES);
  return encodeGazetteer(entries);
}

function spansOf(fields: string[]): Span[] {
  const spans: Span[] = [];
  for (let i = 0; i + 2 < fields.length; i += 3) spans.push({ start: +fields[i], end: +fields[i + 1] });
  return spans;
}

async function readBestNames(path: string): Promise<Name[]> {
  const names = new Shortlist<Name>(MOST_NAMES);
  for await (const rows of readRows(path)) {
    for (const [key, links, lowerLinks, isTitle, views] of rows) {
      const score = Number(links) + (isTitle === '1' ? 0.5 + Number(views) / VIEWS_A_LINK : 0);
      if (!names.admits(score) || !/\p{L}/u.test(key) || key.split(' ').length > LONGEST_NAME) continue;
      names.add({ key: detached(key), links: Number(links), lowerLinks: Number(lowerLinks), score });
    }
  }
  return names.best();
}

function factsOf(usage: Usage, name?: Name): Facts {
  // Where prose seldom has the name, the spelling of its links must do.
  const links = usage.midSentence < 3 ? (name?.links ?? 0) : 0;
  const seen = usage.midSentence + links;
  const capitalised = usage.capitalised + (name && links ? links - name.lowerLinks : 0);
  return {
    capitals: seen > 0 ? stepOf((capitalised + 0.1) / (seen + 0.2), [0.01, 0.08, 0.3, 0.6, 0.85, 0.98]) : 0,
    linked: name
      ? stepOf((usage.linked + 0.3) / (usage.linkable + 1), [0.004, 0.02, 0.06, 0.15, 0.35, 0.65])
      : 0,
    fame: name ? stepOf(name.score, [12, 60, 400]) - 1 : 0,
    role: usualRole(usage),
    wordClass: usage.contexts?.class ?? 0,
    acronym: Number(usage.upper * 2 > usage.uses),
    abbreviation: Number(usage.uses >= 20 && usage.stopped > 0.6 * usage.uses),
  };
}

/** From 1, and one more for each limit that the value reaches. */
function stepOf(value: number, limits: number[]): number {
  return 1 + limits.filter((limit) => value >= limit).length;
}

function usualRole({ roles }: Usage): number {
  if (!roles) return 0;
  // Only a name's first use is a link, so words apart from links count for less.
  const weighed = roles.map((count, role) => (role === Role.apart ? count / 20 : count));
  return weighed.indexOf(Math.max(...weighed));
}
