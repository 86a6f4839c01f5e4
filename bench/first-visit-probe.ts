/** Milliseconds since the visit began. */
export interface Moments {
  usable: number;
  linked: number;
  /** Compressed bytes of the scripts that the page had loaded when it was usable. */
  script: number;
  longestTask: number;
}

declare global {
  var moments: Promise<Moments>;
}

/** Runs in the page: pastes the text as soon as the page can take it, and waits until it is linked. */
export function pasteOnArrival(text: string): void {
  if (location.protocol === 'about:') return;
  let longestTask = 0;
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });

  async function when(holds: () => unknown): Promise<number> {
    while (!holds()) await new Promise(requestAnimationFrame);
    return performance.now();
  }

  const find = (selector: string): Element | null => document.querySelector(selector);
  const isLinked = (): unknown =>
    find('.cm-line')?.textContent?.startsWith(text.slice(0, 10)) &&
    find('.mention') &&
    !find('.mention:not([data-state=suggested])') &&
    find('.candidates .candidate + .candidate, .inspector .inset');

  globalThis.moments = (async () => {
    const usable = await when(() => find('.cm-line'));
    const script = (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    await new Promise(requestAnimationFrame);
    return { usable, script, linked: await when(isLinked), longestTask };
  })();
}
