import type { Span } from '../../text/span.ts';
import type { Document } from '../../workspace/model.ts';
import type { Splice } from '../../workspace/splice.ts';

const PAUSE_MS = 300;
/** How far a name may reach beyond the letters that were typed. */
const REACH = 80;

/** Where a person has typed since mentions were last looked for there. */
export class TypedRegion {
  /** Counted from each end of the text, so that it holds while the text between them changes. */
  private untouched?: { documentId: string; head: number; tail: number };
  private timer?: ReturnType<typeof setTimeout>;
  private readonly onPause: () => void;

  constructor(onPause: () => void) {
    this.onPause = onPause;
  }

  get isTyping(): boolean {
    return this.timer !== undefined;
  }

  /** `document` is as it was before the splices. */
  add(document: Document, splices: readonly Splice[]): void {
    const old = this.untouched?.documentId === document.id ? this.untouched : undefined;
    this.untouched = {
      documentId: document.id,
      head: Math.min(old?.head ?? Infinity, splices[0].start),
      tail: Math.min(old?.tail ?? Infinity, document.text.length - splices[splices.length - 1].end),
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.onPause();
    }, PAUSE_MS);
  }

  take({ id, text }: Document): Span | undefined {
    if (this.untouched?.documentId !== id) return undefined;
    const { head, tail } = this.untouched;
    this.untouched = undefined;
    const end = Math.max(0, Math.min(text.length, text.length - tail + REACH));
    return { start: Math.min(end, Math.max(0, head - REACH)), end };
  }
}
