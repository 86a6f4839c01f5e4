import { test as base, expect } from '../harness.ts';
import { Workbench } from './page.ts';

export { expect };

export const test = base.extend<{ workbench: Workbench }>({
  workbench: ({ page }, use) => use(new Workbench(page)),
});

/** A record whose mentions are the words in brackets: "[Paris] and [Rome|AS Roma]", the second one decided. */
export function record(id, marked) {
  const mentions = [];
  let text = '';
  for (const [, plain, words, title] of marked.matchAll(/([^[]+)|\[([^|\]]+)(?:\|([^\]]+))?\]/g)) {
    const start = [...text].length;
    text += plain ?? words;
    if (words) mentions.push({ start, end: [...text].length, title });
  }
  return { id, text, mentions };
}

/** Each exported mention as "words: title (how)". */
export function linksOf({ text, mentions }) {
  return mentions.map(({ start, end, title, unsure, decided }) => {
    const words = [...text].slice(start, end).join('');
    return decided ? `${words}: ${unsure ? 'unsure' : (title ?? 'NIL')} (${decided.how})` : words;
  });
}
