import type { ReactElement } from 'react';
import type { Span } from '../../text/span.ts';

const REACH = 110;
const HALF_A_PAIR = /\p{Cs}/gu;

/** One line of a text, with a span in its middle. */
export function InContext({ text, span: { start, end } }: { text: string; span: Span }): ReactElement {
  const part = (from: number, to: number): string =>
    text.slice(Math.max(0, from), to).replace(HALF_A_PAIR, '');
  return (
    <span className="in-context">
      <span>
        <span>{part(start - REACH, start).replace(/\s+/g, ' ')}</span>
      </span>
      <b>{part(start, Math.min(end, start + REACH))}</b>
      <span>{part(end, end + REACH).replace(/\s+/g, ' ')}</span>
    </span>
  );
}
