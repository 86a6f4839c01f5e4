import * as z from 'zod/mini';
import { InputError } from '../../input-error.ts';
import { MODEL_NAMES } from '../../linker/types.ts';
import { isWithin } from '../../text/span.ts';
import { MOST_SLOTS, MOST_WINDOW, TABS, type Tab } from '../explain/settings.ts';

/** Longer links are cut by mail and chat programs. */
export const MOST_SHARED_CHARACTERS = 4000;

const PREFIX = '#view=';
/** No link that we write comes near this. */
const MOST_LINK_CHARACTERS = 200_000;

const between = (least: number, most: number): z.ZodMiniInt => z.int().check(z.gte(least), z.lte(most));
const offset = between(0, MOST_SHARED_CHARACTERS);

/** A text and how it is shown. Offsets are UTF-16; `selected` and `pins` count in `spans`. */
const schema = z.object({
  version: z.literal(1),
  text: z.string().check(z.minLength(1), z.maxLength(MOST_SHARED_CHARACTERS)),
  spans: z.array(z.tuple([offset, offset])),
  selected: z.optional(offset),
  /** Absent where the models' views were closed. */
  tab: z.optional(z.enum(Object.keys(TABS) as Tab[])),
  model: z.enum(MODEL_NAMES),
  threshold: z.number().check(z.gte(0), z.lte(1)),
  switches: z.object({
    window: z.optional(between(1, MOST_WINDOW)),
    slots: z.optional(between(1, MOST_SLOTS)),
    graph: z.optional(z.boolean()),
    attention: z.optional(z.boolean()),
    randomStart: z.optional(z.boolean()),
    templatesOff: z.optional(z.readonly(z.array(z.string()))),
  }),
  pins: z.array(
    z.tuple([offset, z.nullable(z.object({ namespace: z.string(), id: z.string(), title: z.string() }))]),
  ),
});

export type SharedView = z.infer<typeof schema>;

export function toFragment(view: SharedView): string {
  const bytes = new TextEncoder().encode(JSON.stringify(view));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Undefined for a fragment that is not a shared view at all. */
export function fromFragment(fragment: string): SharedView | undefined {
  if (!fragment.startsWith(PREFIX)) return undefined;
  try {
    const base64 = fragment
      .slice(PREFIX.length, MOST_LINK_CHARACTERS)
      .replaceAll('-', '+')
      .replaceAll('_', '/');
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const view = schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    if (view.spans.every(([start, end]) => isWithin({ start, end }, view.text.length))) return view;
  } catch {
    // Whatever is wrong with it, the advice is the same.
  }
  throw new InputError('This link is damaged, or was cut short on its way. Ask for it again.');
}
