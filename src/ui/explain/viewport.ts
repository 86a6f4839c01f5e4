import { type PointerEvent, type RefObject, useCallback, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';

const LEAST_ZOOM = 0.3;
const MOST_ZOOM = 2.5;
/** A press that moves further than this is a drag, not a click. */
const DRAG_PIXELS = 4;

export interface Viewport {
  ref: RefObject<HTMLDivElement | null>;
  zoom: number;
  /** The drawing's x at the left and right edges. */
  left: number;
  right: number;
  zoomBy(factor: number): void;
  onPointerDown(event: PointerEvent): void;
}

/** Zoom and pan on top of the browser's own scrolling, which already serves touch and the wheel. */
export function useViewport(): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);
  const [seen, setSeen] = useState({ left: 0, width: innerWidth });

  const zoomBy = useCallback(
    (factor: number, x?: number, y = 0): void => {
      const box = ref.current;
      if (!box) return;
      const next = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom * factor));
      const stay = (scrolled: number, at: number): number => ((scrolled + at) * next) / zoom - at;
      const [left, top] = [stay(box.scrollLeft, x ?? box.clientWidth / 2), stay(box.scrollTop, y)];
      flushSync(() => setZoom(next));
      box.scrollTo(left, top);
    },
    [zoom],
  );

  useEffect(() => {
    const box = ref.current;
    if (!box) return;
    const measure = (): void => setSeen({ left: box.scrollLeft, width: box.clientWidth });
    // A pinch on a trackpad comes as a wheel event with Ctrl.
    const wheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { left, top } = box.getBoundingClientRect();
      zoomBy(Math.exp(-Math.tanh(event.deltaY / 40) / 4), event.clientX - left, event.clientY - top);
    };
    const controller = new AbortController();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    box.addEventListener('scroll', measure, { signal: controller.signal });
    box.addEventListener('wheel', wheel, { signal: controller.signal, passive: false });
    return () => {
      observer.disconnect();
      controller.abort();
    };
  }, [zoomBy]);

  return { ref, zoom, left: seen.left / zoom, right: (seen.left + seen.width) / zoom, zoomBy, onPointerDown };
}

function onPointerDown(down: PointerEvent): void {
  const box = down.currentTarget as HTMLElement;
  // A press on the box itself is on its scroll bar or its empty end.
  if (down.pointerType !== 'mouse' || down.button !== 0 || down.target === box) return;
  const { scrollLeft, scrollTop } = box;
  const controller = new AbortController();
  const drag = ({ clientX, clientY }: MouseEvent): void => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    // Capturing the pointer also keeps the click at its end from deciding a mention.
    if (Math.hypot(x, y) > DRAG_PIXELS) box.setPointerCapture(down.pointerId);
    if (box.hasPointerCapture(down.pointerId)) box.scrollTo(scrollLeft - x, scrollTop - y);
  };
  addEventListener('pointermove', drag, { signal: controller.signal });
  addEventListener('pointerup', () => controller.abort(), { signal: controller.signal });
}
