import { Lexer, Parser, type Token } from 'n3';
import { InputError } from '../input-error.ts';
import type { Source } from './source.ts';

/** A subject with the values of its properties. */
export interface Resource {
  iri: string;
  /** Where it is first described. */
  line: number;
  /** Each property's IRI, then a value. A map for each resource would take several times the memory. */
  pairs: string[];
}

export function valuesOf({ pairs }: Resource, property: string): string[] {
  const values: string[] = [];
  for (let at = 0; at < pairs.length; at += 2) if (pairs[at] === property) values.push(pairs[at + 1]);
  return values;
}

/** Each fault costs a pass over the rest of the file. */
const MOST_FAULTS = 20;
const END_OF_STATEMENT = /\.\s*$/;

interface Fault {
  line: number;
  message: string;
}

function parse(
  turtle: string,
  firstLine: number,
  resources: Map<string, Resource>,
  prefixes: Map<string, string>,
): Promise<Fault | undefined> {
  let line = firstLine;
  let statementLine: number | undefined;
  // The parser makes a new string each time that it meets an IRI.
  const iris = new Map<string, string>();
  const shared = (iri: string): string => {
    const known = iris.get(iri);
    if (known === undefined) iris.set(iri, iri);
    return known ?? iri;
  };
  // The parser does not say where a statement stands, but its lexer knows.
  const tokenize = (input: string, onToken: (error: Error, token: Token) => void): void =>
    new Lexer({ n3: false } as object).tokenize(input, (error, token) => {
      line = firstLine - 1 + (token?.line ?? Number(/line (\d+)\.$/.exec(error.message)?.[1] ?? 1));
      statementLine = token?.type === '.' ? statementLine : (statementLine ?? line);
      onToken(error, token);
      if (token?.type === '.') statementLine = undefined;
    });
  const declarations = Array.from(prefixes, ([name, iri]) => `@prefix ${name}: <${iri}> . `).join('');
  return new Promise((resolve) => {
    new Parser({ format: 'text/turtle', lexer: { tokenize } } as object).parse(
      declarations + turtle,
      (error, quad) => {
        if (error)
          return resolve({ line, message: error.message.replace(/ on line \d+\.$/, '').slice(0, 200) });
        if (!quad) return resolve(undefined);
        const iri = quad.subject.value;
        const resource = resources.get(iri) ?? { iri, line: statementLine ?? line, pairs: [] };
        resources.set(iri, resource);
        const { termType, value } = quad.object;
        resource.pairs.push(shared(quad.predicate.value), termType === 'Literal' ? value : shared(value));
      },
      (name, iri) => prefixes.set(name, iri.value),
    );
  });
}

/** Reads Turtle whole. A statement that does not parse is reported, and reading goes on after it. */
export async function readTurtle(source: Source): Promise<Map<string, Resource>> {
  const text = await source.text();
  const resources = new Map<string, Resource>();
  const prefixes = new Map<string, string>();
  let fault = await parse(text, 1, resources, prefixes);
  const lines = fault ? text.split(/(?<=\n|\r(?!\n))/) : [];
  for (let faults = 1; fault; faults++) {
    const { line, message } = fault;
    source.error(line, `Not valid Turtle: ${message}. The rest of the statement is left out.`);
    if (faults === MOST_FAULTS) throw new InputError('Too many faults to be Turtle. File left out.');
    const last = lines.findIndex((content, index) => index + 1 >= line && END_OF_STATEMENT.test(content));
    fault = last < 0 ? undefined : await parse(lines.slice(last + 1).join(''), last + 2, resources, prefixes);
  }
  return resources;
}
