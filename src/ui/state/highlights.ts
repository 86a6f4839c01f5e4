import { useEffect } from 'react';
import { create } from 'zustand';
import type { Span } from '../../text/span.ts';

/** Paint on the open document's text. Offsets are UTF-16. */
export interface Highlight extends Span {
  className: string;
  /** Inline CSS, such as "--weight: 0.4". */
  style?: string;
}

/** By layer. */
export const useHighlightLayers = create<Record<string, readonly Highlight[]>>()(() => ({}));

/** Paints the text for as long as the component is mounted. Memoise `highlights`. */
export function useHighlights(layer: string, highlights: readonly Highlight[]): void {
  useEffect(() => {
    useHighlightLayers.setState({ [layer]: highlights });
    return () => useHighlightLayers.setState({ [layer]: [] });
  }, [layer, highlights]);
}
