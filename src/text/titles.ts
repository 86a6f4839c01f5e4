/** A title as MediaWiki stores it: spaces for underscores, and a capital first letter. */
export function normaliseTitle(title: string): string {
  const spaced = title.replace(/[\s_]+/g, ' ').trim();
  const first = spaced.charAt(0).toUpperCase();
  // "ß" upper-cases to two letters, and MediaWiki leaves such letters alone.
  return first.length === 1 ? first + spaced.slice(1) : spaced;
}

/** A title without its "(…)" or ", …" part: "Paris, Texas" and "Paris (band)" both give "Paris". */
export function bareTitle(title: string): string {
  const cut = title.search(/ \(.*\)$|, /);
  return cut > 0 ? title.slice(0, cut) : title;
}
