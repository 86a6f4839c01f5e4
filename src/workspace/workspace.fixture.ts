import { type Entity, WIKIPEDIA } from '../linker/types.ts';
import { compareMentions } from './edit.ts';
import { newId } from './ids.ts';
import { type Decision, type Document, type Mention, surfaceOf } from './model.ts';

export const BY_ME = { by: 'me', how: 'single', at: '2024-05-01T09:00:00.000Z' } as const;

export function article(title: string): Entity {
  return { namespace: WIKIPEDIA, id: title, title };
}

export function linkTo(title: string): Decision {
  return { verdict: 'link', entity: article(title), ...BY_ME };
}

/** "[Paris|Paris, Texas] and [Rome]": brackets hold a mention, and what follows a bar is its decided link. */
export function documentOf(marked: string, fields: Partial<Document> = {}): Document {
  const mentions: Mention[] = [];
  let removed = 0;
  const text = marked.replace(/\[([^|\]]+)(?:\|([^\]]+))?\]/g, (whole, words, title, at) => {
    const start = at - removed;
    removed += whole.length - words.length;
    mentions.push({
      id: newId(),
      start,
      end: start + words.length,
      ...(title && { decision: linkTo(title) }),
    });
    return words;
  });
  mentions.sort(compareMentions);
  return { id: newId(), order: 0, name: 'A text', text, mentions, finished: false, marked: true, ...fields };
}

export function surfaces(document: Document): string[] {
  return document.mentions.map((mention) => surfaceOf(document, mention));
}
