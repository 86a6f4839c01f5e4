/** Tags whose content is not part of the article's text. */
const HIDDEN =
  'ref|references|math|chem|ce|score|timeline|graph|hiero|imagemap|mapframe|maplink|syntaxhighlight|source|templatedata|includeonly';
const OPENING = new RegExp(`<!--|<(${HIDDEN}|nowiki|pre|gallery)(?:[\\s/][^<>]*)?>`, 'gi');
const MARKUP = /[[\]{}|'<>*#:;=_!]/g;

/** Removes comments and the tags, such as references, inside which wikitext's rules do not hold. */
export function stripTags(text: string): string {
  const opening = new RegExp(OPENING);
  // Remembering these keeps a page of unclosed tags from costing a search for each.
  const neverClosed = new Set<string>();
  let kept = '';
  let at = 0;
  for (let tag = opening.exec(text); tag; tag = opening.exec(text)) {
    kept += text.slice(at, tag.index);
    at = opening.lastIndex;
    const name = tag[1]?.toLowerCase();
    if (!name) {
      const end = text.indexOf('-->', at);
      at = end < 0 ? text.length : end + 3;
    } else if (tag[0].endsWith('/>')) {
      // An empty tag still parts what stands on its two sides, as in "[[bus]]<nowiki/>es".
      kept += '<span>';
    } else if (!neverClosed.has(name)) {
      const closing = new RegExp(`</${name}\\s*>`, 'gi');
      closing.lastIndex = at;
      const end = closing.exec(text);
      if (end) {
        kept += contentOf(name, text.slice(at, end.index));
        at = closing.lastIndex;
      } else neverClosed.add(name);
    }
    opening.lastIndex = at;
  }
  return kept + text.slice(at);
}

function contentOf(tag: string, content: string): string {
  if (tag === 'nowiki' || tag === 'pre') return content.replace(MARKUP, (mark) => `&#${mark.charCodeAt(0)};`);
  if (tag !== 'gallery') return '';
  const captioned = content.split('\n').filter((line) => line.includes('|'));
  return captioned.map((line) => `[[File:${line}]]`).join('');
}
