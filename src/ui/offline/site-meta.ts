/** What `referent site` wrote into the page under this name. The development server writes nothing. */
export function siteMeta(name: string): string | undefined {
  return document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;
}
