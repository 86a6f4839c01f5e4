import { percentEncode } from './identifiers.ts';
import type { Losses } from './losses.ts';

/** File systems allow 255 bytes, and a number and an extension may follow. */
const MOST_BYTES = 230;
const UNSAFE = /[^\p{L}\p{N}\p{M} _.,()+=@-]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./giu;

/** Hands out names that no earlier document of the export has. */
export class UniqueNames {
  private readonly uses = new Map<string, number>();

  constructor(private readonly losses: Losses) {}

  take(wanted: string, keyOf = (name: string): string => name): string {
    let name = wanted;
    let uses = this.uses.get(keyOf(wanted)) ?? 1;
    while (this.uses.has(keyOf(name))) name = `${wanted}-${++uses}`;
    this.uses.set(keyOf(name), 1).set(keyOf(wanted), uses);
    if (name !== wanted) this.losses.add('renamed');
    return name;
  }

  /** A file name that is safe on any system, and that `percentDecode` turns back into the id. */
  takeForFile(id: string): string {
    const whole = id.replace(UNSAFE, escapeCharacter);
    const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(MOST_BYTES));
    const name = whole.slice(0, read) || 'document';
    if (name !== whole) this.losses.add('renamed');
    // Windows and macOS take names that differ only in case or composition for one file.
    return this.take(name, (taken) => taken.normalize().toLowerCase());
  }
}

function escapeCharacter(character: string): string {
  const escaped = percentEncode(character);
  return escaped === character ? `%${character.charCodeAt(0).toString(16).toUpperCase()}` : escaped;
}
