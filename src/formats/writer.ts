import type { DocumentRecord } from './document.ts';
import type { IdentifierStyle } from './identifiers.ts';
import type { Losses } from './losses.ts';

/** Text for one of an export's files. Pieces with no name join to make its only file. */
export interface Piece {
  name?: string;
  text: string;
}

/** One export in progress. Documents come one at a time, their mentions in reading order. */
export interface Writer {
  start?(): string;
  document(document: DocumentRecord): string | Piece[];
  end?(): string | Piece[];
}

export interface WriteContext {
  identifiers: IdentifierStyle;
  losses: Losses;
}
