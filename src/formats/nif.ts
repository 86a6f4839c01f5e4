import { tally } from '../maps.ts';
import { Offsets } from '../text/offsets.ts';
import { compact, type DocumentRecord, fieldsOrNone, hasAnswer, isSuggestion } from './document.ts';
import { type Draft, type DraftMention, foreignLink } from './draft.ts';
import { parseIdentifier, percentDecode, percentEncode } from './identifiers.ts';
import { fieldsOf, type JsonObject } from './json-fields.ts';
import { parseObject } from './json-records.ts';
import { readMention } from './jsonl.ts';
import { UniqueNames } from './names.ts';
import { type Placed, placed, soleIri } from './placed.ts';
import type { Source } from './source.ts';
import { type Resource, readTurtle, valuesOf } from './turtle.ts';
import type { WriteContext, Writer } from './writer.ts';

const PREFIXES = {
  nif: 'http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#',
  itsrdf: 'http://www.w3.org/2005/11/its/rdf#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  /** `referent:fields` holds, as JSON, what NIF has no property for. */
  referent: 'urn:referent:',
};
const { nif, itsrdf, referent } = PREFIXES;
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const OWL = 'http://www.w3.org/2002/07/owl#';
const STRUCTURE = ['Sentence', 'Word', 'Paragraph', 'Section', 'Title'].map((name) => nif + name);
/** Not NIL, though GERBIL would have it so without its same-as look-ups. */
const OTHER_LANGUAGE = /^https?:\/\/[\w.-]+\.(?:dbpedia|wikipedia)\.org\//;
const PLAIN_IRI = /^(?!urn:referent:)[a-z][a-z\d+.-]*:[^\p{Cc}\p{Cs} <>"{}|^`\\]+$/iu;

type Graph = Map<string, Resource>;

const all = (resource: Resource | undefined, property: string): string[] =>
  resource ? valuesOf(resource, property) : [];
const one = (resource: Resource, property: string): string | undefined => all(resource, property)[0];

/** A name as an IRI: itself if it is one, or else under our prefix. */
function iriFor(kind: 'document' | 'type', name: string): string {
  const isUsable = PLAIN_IRI.test(name) && (kind === 'type' || !name.includes('#'));
  return isUsable ? name : `${referent}${kind}:${percentEncode(name)}`;
}

function nameFrom(kind: 'document' | 'type', iri: string): string {
  const prefix = `${referent}${kind}:`;
  return iri.startsWith(prefix) ? percentDecode(iri.slice(prefix.length)) : iri;
}

function ownFields(resource: Resource, source: Source): JsonObject {
  return source.attempt(resource.line, () => parseObject(one(resource, `${referent}fields`) ?? '{}')) ?? {};
}

/** An IRI that is in no known knowledge base, itself or through `owl:sameAs`, is NIL, as it is for GERBIL. */
function readLink(span: Resource, graph: Graph, source: Source): Partial<DraftMention> {
  const iris = all(span, `${itsrdf}taIdentRef`).flatMap((iri) => [
    iri,
    ...all(graph.get(iri), `${OWL}sameAs`),
  ]);
  const known = iris
    .flatMap((iri) => parseIdentifier(iri) ?? [])
    .sort((a, b) => Number(!a.title) - Number(!b.title));
  const [entity] = known.filter(({ title }) => title !== null);
  if (entity) return { qid: known.find(({ qid }) => qid)?.qid, ...entity };
  if (iris.length === 0) return {};
  const foreign = iris.find((iri) => OTHER_LANGUAGE.test(iri));
  if (foreign) return foreignLink(foreign, source, span.line);
  return known.length > 0 ? { title: null } : { title: null, extra: { identifier: iris[0] } };
}

function readSpan(span: Resource, graph: Graph, source: Source): DraftMention {
  const inIri = /#(?:char=|offset_)(\d+)[,_](\d+)/.exec(span.iri) ?? [];
  const { note, decided, extra } =
    source.attempt(span.line, () => readMention(ownFields(span, source))) ?? {};
  const link = readLink(span, graph, source);
  const confidence = Number(one(span, `${itsrdf}taConfidence`));
  const annotator = one(span, `${itsrdf}taAnnotatorsRef`);
  // Some gold standards give every link a confidence of 1.
  const isModels =
    hasAnswer(link) && (decided?.how === 'model' || confidence < 1 || (confidence >= 1 && !!annotator));
  const entityTypes = all(graph.get(one(span, `${itsrdf}taIdentRef`) ?? ''), TYPE);
  const type = one(span, `${itsrdf}taClassRef`) ?? entityTypes.find((iri) => !iri.startsWith(OWL));
  return {
    start: one(span, `${nif}beginIndex`) ?? inIri[1],
    end: one(span, `${nif}endIndex`) ?? inIri[2],
    line: span.line,
    quote: one(span, `${nif}anchorOf`),
    ...link,
    type: type && nameFrom('type', type),
    note,
    probability: isModels && Number.isFinite(confidence) ? confidence : undefined,
    decided: decided ?? (isModels ? { by: annotator ?? 'model', how: 'model' } : undefined),
    extra: fieldsOrNone({ ...extra, ...link.extra }),
  };
}

function isMention(resource: Resource): boolean {
  if (!one(resource, `${nif}referenceContext`)) return false;
  const isLabelled = one(resource, `${itsrdf}taIdentRef`) ?? one(resource, `${itsrdf}taClassRef`);
  return !!isLabelled || !all(resource, TYPE).some((type) => STRUCTURE.includes(type));
}

function isContext(resource: Resource): boolean {
  if (one(resource, `${nif}isString`) === undefined) return false;
  return all(resource, TYPE).includes(`${nif}Context`) || !one(resource, `${nif}referenceContext`);
}

export async function* read(source: Source): AsyncGenerator<Draft> {
  const graph = await readTurtle(source);
  const resources = [...graph.values()];
  const contexts = new Map(resources.filter(isContext).map((context) => [context, [] as Resource[]]));
  for (const span of resources.filter(isMention)) {
    const context = graph.get(one(span, `${nif}referenceContext`) ?? '');
    const spans = context && contexts.get(context);
    if (spans) spans.push(span);
    else source.error(span.line, "The span's nif:referenceContext has no nif:isString. Span left out.");
  }
  for (const [context, spans] of contexts) {
    const { finished, extra, marked } = ownFields(context, source);
    const mentions = spans.map((span) => readSpan(span, graph, source));
    mentions.sort((a, b) => Number(a.start) - Number(b.start) || Number(b.end) - Number(a.end));
    yield {
      id: nameFrom('document', context.iri.replace(/#(?:char=.*|offset_.*|context)?$/, '')),
      line: context.line,
      text: one(context, `${nif}isString`) ?? '',
      mentions: marked || mentions.length > 0 ? mentions : undefined,
      finished: finished === true || undefined,
      extra: fieldsOrNone(fieldsOf(extra)),
    };
  }
}

/** Turtle's string escapes are JSON's, but for half a surrogate pair, which it cannot hold. */
const literal = (text: string): string => JSON.stringify(text.replace(/\p{Cs}/gu, '\ufffd'));

function statement(
  iri: string,
  properties: Record<string, string | false | undefined>,
  fields: JsonObject,
): string {
  const own = fieldsOrNone(compact(fields));
  const lines = Object.entries({ ...properties, 'referent:fields': own && literal(JSON.stringify(own)) })
    .filter(([, value]) => value)
    .map(([property, value]) => `  ${property} ${value}`);
  return `\n<${iri}>\n${lines.join(' ;\n')} .\n`;
}

function indexes(start: number, end: number): Record<string, string> {
  return {
    'nif:beginIndex': `"${start}"^^xsd:nonNegativeInteger`,
    'nif:endIndex': `"${end}"^^xsd:nonNegativeInteger`,
  };
}

function writeSpan(mention: Placed, iri: string, contextIri: string, context: WriteContext): string {
  const { start, end, words, type, note, decided, probability } = mention;
  const link = soleIri(mention, context);
  const isModels = isSuggestion(mention);
  const properties = {
    a: 'nif:RFC5147String, nif:String, nif:Phrase',
    'nif:referenceContext': `<${contextIri}>`,
    'nif:anchorOf': `${literal(words)}^^xsd:string`,
    ...indexes(start, end),
    'itsrdf:taIdentRef': link && `<${link}>`,
    'itsrdf:taClassRef': type && `<${iriFor('type', type)}>`,
    'itsrdf:taConfidence': isModels && probability !== undefined && `"${probability}"^^xsd:double`,
    'itsrdf:taAnnotatorsRef': isModels && literal(decided?.by ?? ''),
  };
  return statement(iri, properties, { note, decided, extra: mention.extra });
}

function writeDocument(document: DocumentRecord, base: string, context: WriteContext): string {
  const { text, mentions, finished, extra } = document;
  const { length } = new Offsets(text);
  const contextIri = `${base}#char=0,${length}`;
  const properties = {
    a: 'nif:RFC5147String, nif:String, nif:Context',
    ...indexes(0, length),
    'nif:isString': `${literal(text)}^^xsd:string`,
  };
  // Spans over the same characters, the whole text among them, must not become one resource.
  const uses = new Map([[contextIri, 1]]);
  const spans = placed(document).map((mention) => {
    const iri = `${base}#char=${mention.start},${mention.end}`;
    const use = tally(uses, iri);
    return writeSpan(mention, use > 1 ? `${iri};n=${use}` : iri, contextIri, context);
  });
  const marked = mentions?.length === 0 || undefined;
  return statement(contextIri, properties, { marked, finished, extra }) + spans.join('');
}

export function writer(context: WriteContext): Writer {
  const names = new UniqueNames(context.losses);
  return {
    start: () =>
      Object.entries(PREFIXES)
        .map(([name, iri]) => `@prefix ${name}: <${iri}> .\n`)
        .join(''),
    document: (document) => writeDocument(document, names.take(iriFor('document', document.id)), context),
  };
}
