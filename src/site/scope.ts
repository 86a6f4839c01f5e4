/** The folder that the site is served from. The page and the service worker both sit at its top. */
export function siteRoot(): URL {
  return new URL('.', location.href);
}

/** Browsers keep storage by origin, so every name carries the site's path to keep two sites apart. */
export function scopedName(name: string, root: URL = siteRoot()): string {
  return `referent:${root.pathname}:${name}`;
}
