import { type CSSProperties, type ReactElement, useMemo } from 'react';
import type { ExplainedCandidate } from '../../linker/explanation.ts';
import { percent } from '../../text/wording.ts';
import { type Document, surfaceOf } from '../../workspace/model.ts';
import { useHighlights } from '../state/highlights.ts';
import type { ShownMention } from './run.ts';

/** A word with this share of the attention, or more, is painted at full strength. */
const FULL = 0.25;

interface Props {
  document: Document;
  mention: ShownMention;
  candidate: ExplainedCandidate;
}

/** Lists the context words as a candidate weighs them, and paints them so in the text. */
export function Attention({ document, mention, candidate }: Props): ReactElement {
  const { context, start } = mention;
  const { attention } = candidate;
  const words = useMemo(() => {
    const full = Math.max(FULL / 2, Math.min(FULL, Math.max(...attention)));
    return context.map((span, i) => {
      const strength = Math.min(1, attention[i] / full);
      return {
        ...span,
        weight: attention[i],
        strength,
        className: 'attended',
        style: `--weight: ${strength}`,
      };
    });
  }, [context, attention]);
  useHighlights('attention', words);

  const list = (side: typeof words): ReactElement[] =>
    side.map((word) => (
      <span
        key={word.start}
        className="attended"
        style={{ '--weight': word.strength } as CSSProperties}
        title={percent(word.weight)}
        data-attention={word.weight}
      >
        {surfaceOf(document, word)}
        <span className="visually-hidden"> {percent(word.weight)}, </span>
      </span>
    ));
  return (
    <figure>
      <figcaption>
        <h3>Attention</h3> Words close to <b>{candidate.title}</b>
      </figcaption>
      {words.length === 0 ? (
        <p className="muted">No word near this mention has a vector.</p>
      ) : (
        <p className="context-words">
          {list(words.filter((word) => word.start < start))}
          <b>{mention.surface}</b>
          {list(words.filter((word) => word.start >= start))}
        </p>
      )}
    </figure>
  );
}
