import { escapeUTF8 } from 'entities/escape';
import { type DocumentRecord, hasAnswer, isSuggestion } from './document.ts';
import { entityIri } from './identifiers.ts';
import { flattened, type Placed, placed } from './placed.ts';
import type { WriteContext, Writer } from './writer.ts';

const TOP = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer">
<title>Linked documents</title>
<style>
:root { color-scheme: light dark; }
body { max-width: 42rem; margin: 3rem auto; padding: 0 1rem; font: 1.125rem/1.65 Charter, Georgia, serif; }
h2, footer { margin-top: 3rem; font: 600 0.875rem system-ui, sans-serif; opacity: 0.7; overflow-wrap: anywhere; }
article p { white-space: pre-wrap; overflow-wrap: break-word; }
.link, .nil, .undecided { text-decoration: underline; text-underline-offset: 0.2em; }
.nil { text-decoration: underline double gray; }
.undecided { text-decoration: underline dotted gray; }
.suggested { text-decoration-style: dashed; }
.suggested::after { content: "?"; font-size: 0.7em; vertical-align: super; }
</style>
`;

const BOTTOM = `<footer>
<span class="link">decided</span> · <span class="link suggested">suggested by a model, not reviewed</span> ·
<span class="nil">not in the knowledge base</span> · <span class="undecided">undecided</span>
</footer>
</html>
`;

/** A parser would turn a bare carriage return into a line feed. */
const escaped = (text: string): string => escapeUTF8(text).replaceAll('\r', '&#13;');

function describe(mention: Placed): [kind: string, tip: string] {
  const { title, qid, probability } = mention;
  if (!hasAnswer(mention)) return ['undecided', 'Undecided'];
  const [kind, name] = title === null ? ['nil', 'Not in the knowledge base'] : ['link', title ?? qid ?? ''];
  if (!isSuggestion(mention)) return [kind, name];
  const chance = probability === undefined ? '' : `, probability ${probability.toFixed(2)}`;
  return [`${kind} suggested`, `${name} (suggested${chance})`];
}

function element(mention: Placed, { identifiers }: WriteContext): string {
  const [kind, tip] = describe(mention);
  const iri = entityIri(mention, identifiers);
  const isWeb = iri?.startsWith('http');
  const attributes = Object.entries({
    class: kind,
    [isWeb ? 'href' : 'data-entity']: iri,
    title: tip,
    'data-type': mention.type,
  })
    .map(([name, value]) => (value ? ` ${name}="${escaped(value)}"` : ''))
    .join('');
  const tag = isWeb ? 'a' : 'span';
  return `<${tag}${attributes}>${escaped(mention.words)}</${tag}>`;
}

function article(document: DocumentRecord, context: WriteContext): string {
  const { id, text } = document;
  const mentions = flattened(placed(document), context.losses);
  const parts = mentions.map(
    (mention, i) => escaped(text.slice(mentions[i - 1]?.to ?? 0, mention.from)) + element(mention, context),
  );
  const rest = escaped(text.slice(mentions.at(-1)?.to ?? 0));
  return `<article>\n<h2>${escaped(id)}</h2>\n<p dir="auto">${parts.join('')}${rest}</p>\n</article>\n`;
}

export function writer(context: WriteContext): Writer {
  return { start: () => TOP, document: (document) => article(document, context), end: () => BOTTOM };
}
