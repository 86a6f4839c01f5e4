/** Milliseconds, as the page's own clock gives them. */
export interface Timings {
  /** From each key press to the end of the frame that follows it. */
  paint: number[];
  /** From a key press until the linker, or the search, has answered it and the page shows that. */
  settle: number[];
  /** Tasks of over 50 ms on the main thread. */
  blocks: number[];
}

declare global {
  var timings: Timings;
}

/** Runs in the page, before its own scripts. */
export function installProbe(): void {
  globalThis.timings = { paint: [], settle: [], blocks: [] };
  const BUSY = '[data-linking=true], .results[aria-busy=true]';
  let pressedAt: number | undefined;
  let wasBusy = false;
  const onKey = ({ timeStamp }: KeyboardEvent): void => {
    pressedAt = timeStamp;
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => timings.paint.push(performance.now() - timeStamp);
      port2.postMessage(null);
    });
  };
  addEventListener('keydown', onKey, { capture: true });
  new MutationObserver(() => {
    const isBusy = document.querySelector(BUSY) !== null;
    if (wasBusy && !isBusy && pressedAt !== undefined) timings.settle.push(performance.now() - pressedAt);
    wasBusy = isBusy;
  }).observe(document, { subtree: true, attributeFilter: ['data-linking', 'aria-busy'] });
  new PerformanceObserver((list) => {
    timings.blocks.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });
}
