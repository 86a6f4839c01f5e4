import { Fragment, type ReactElement } from 'react';
import { type DocumentRecord, hasAnswer, isSuggestion, type MentionRecord } from '../../formats/document.ts';
import { Losses } from '../../formats/losses.ts';
import { flattened, type Placed, placed } from '../../formats/placed.ts';
import { counted, numeral } from '../../text/wording.ts';

const SHOWN_DOCUMENTS = 5;
const SHOWN_CHARACTERS = 260;
const KINDS = [
  'linked',
  'by Wikidata id',
  'not in the knowledge base',
  'suggested',
  'unsure',
  'undecided',
] as const;

function kindOf(mention: MentionRecord): (typeof KINDS)[number] {
  if (mention.unsure) return 'unsure';
  if (!hasAnswer(mention)) return 'undecided';
  if (isSuggestion(mention)) return 'suggested';
  if (mention.title === null) return 'not in the knowledge base';
  return mention.title ? 'linked' : 'by Wikidata id';
}

function describeMentions(documents: readonly DocumentRecord[]): string {
  const kinds = documents.flatMap(({ mentions = [] }) => mentions.map(kindOf));
  const parts = KINDS.flatMap((kind) => {
    const count = kinds.filter((other) => other === kind).length;
    return count > 0 ? `${numeral(count)} ${kind}` : [];
  });
  if (kinds.length > 0) return `${counted(kinds.length, 'mention')}: ${parts.join(', ')}`;
  return documents.some(({ mentions }) => !mentions) ? 'mentions will be found for you' : 'no mentions';
}

function MentionMark({ mention }: { mention: Placed }): ReactElement {
  const answer = mention.title === null ? 'NIL' : (mention.title ?? mention.qid);
  return (
    <mark data-kind={kindOf(mention)}>
      {mention.words}
      {answer && answer !== mention.words && <small>{answer}</small>}
    </mark>
  );
}

/** The text around a document's first mentions, which shows at a glance whether the offsets are right. */
function Excerpt({ document }: { document: DocumentRecord }): ReactElement {
  const { text } = document;
  const all = placed({ ...document, mentions: document.mentions?.slice(0, 100) });
  const isFarIn = all.length > 0 && all[0].to > SHOWN_CHARACTERS;
  const from = isFarIn ? Math.max(0, all[0].from - SHOWN_CHARACTERS / 4) : 0;
  const to = from + SHOWN_CHARACTERS;
  const mentions = flattened(
    all.filter((mention) => mention.to <= to),
    new Losses(),
  );
  return (
    <p dir="auto">
      {from > 0 && '…'}
      {mentions.map((mention, i) => (
        <Fragment key={mention.from}>
          {text.slice(mentions[i - 1]?.to ?? from, mention.from)}
          <MentionMark mention={mention} />
        </Fragment>
      ))}
      {text.slice(mentions.at(-1)?.to ?? from, to)}
      {to < text.length && '…'}
      {!text && <span className="muted">No text</span>}
    </p>
  );
}

export function Preview({ documents }: { documents: readonly DocumentRecord[] }): ReactElement {
  const shown = documents.slice(0, SHOWN_DOCUMENTS).map((document, position) => ({ document, position }));
  return (
    <section className="stack" aria-label="Preview">
      <p role="status">
        <strong>{counted(documents.length, 'document')}</strong> · {describeMentions(documents)}
      </p>
      <ul className="import-preview">
        {shown.map(({ document, position }) => (
          <li key={position}>
            <h3 className="truncate">{document.id}</h3>
            <Excerpt document={document} />
          </li>
        ))}
      </ul>
      {documents.length > shown.length && (
        <p className="muted small">and {counted(documents.length - shown.length, 'more document')}</p>
      )}
    </section>
  );
}
