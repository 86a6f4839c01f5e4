const CLUTTER =
  /(?:^|\/)(?:\.[^./]|__MACOSX|~\$|Thumbs\.db|desktop\.ini|(?:annotation|visual|tools|kb_shortcuts)\.conf$)/;

/** Hidden files, the litter of macOS, Windows and Word, and brat's settings: in a folder, they are no documents. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}
