import type { Context } from 'hono';
import { entityIri } from '../../src/formats/identifiers.ts';
import { type Placed, placed } from '../../src/formats/placed.ts';
import { InputError } from '../../src/input-error.ts';
import { checkLimit } from '../../src/limits.ts';
import { linkRecords } from '../../src/link-records.ts';
import { type Linker, WIKIPEDIA } from '../../src/linker/types.ts';
import { type Parameters, settingsIn } from './settings.ts';

/** Packs hold no DBpedia types, and this server fetches nothing. Ignoring these would give a wrong answer. */
const UNSUPPORTED = ['types', 'sparql', 'url'];

async function parametersOf(context: Context): Promise<Parameters> {
  const form = await context.req.parseBody().catch(() => {
    throw new InputError('The body is not the form that its Content-Type says.');
  });
  const fields = Object.entries(form).filter(
    (field): field is [string, string] => typeof field[1] === 'string',
  );
  return { ...context.req.query(), ...Object.fromEntries(fields) };
}

function numberIn(parameters: Parameters, name: string, fallback: number): number {
  const value = Number(parameters[name] || fallback);
  if (Number.isNaN(value)) throw new InputError(`${name} must be a number.`);
  return value;
}

/** Spotlight gives its numbers as strings, and its offsets in UTF-16 units. */
async function resourceOf(mention: Placed, linker: Linker): Promise<Record<string, string>> {
  const { title, namespace = WIKIPEDIA, entityId, probability, candidates: [first, second] = [] } = mention;
  const card = await linker.describe({ namespace, id: entityId ?? title ?? '' });
  return {
    '@URI': entityIri(mention, 'dbpedia') ?? '',
    '@support': String(card?.links ?? 0),
    '@types': '',
    '@surfaceForm': mention.words,
    '@offset': String(mention.from),
    '@similarityScore': String(probability),
    '@percentageOfSecondRank': String(second?.probability ? second.probability / first.probability : 0),
  };
}

/** DBpedia Spotlight's `/rest/annotate`, in JSON. */
export async function spotlight(context: Context, linker: Linker): Promise<Response> {
  const parameters = await parametersOf(context);
  const { text, policy = 'whitelist' } = parameters;
  const unsupported = UNSUPPORTED.find((name) => parameters[name]);
  if (unsupported) throw new InputError(`The ${unsupported} parameter is not supported.`);
  if (text === undefined)
    throw new InputError('Give the text as the "text" parameter of the query or of a form.');
  checkLimit('documentCharacters', text.length);
  const confidence = numberIn(parameters, 'confidence', 0.5);
  const support = numberIn(parameters, 'support', 0);
  const [document] = await linkRecords(linker, [{ id: '', text }], settingsIn(parameters));
  const links = placed(document).filter(({ title, probability = 0 }) => title && probability >= confidence);
  const resources = await Promise.all(links.map((mention) => resourceOf(mention, linker)));
  const supported = resources.filter((resource) => Number(resource['@support']) >= support);
  return context.json({
    '@text': text,
    '@confidence': String(confidence),
    '@support': String(support),
    '@types': '',
    '@sparql': '',
    '@policy': policy,
    Resources: supported.length > 0 ? supported : undefined,
  });
}
