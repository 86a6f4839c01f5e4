/** The library's names that are the same in Node and in browsers. */
export type { CandidateRecord, DocumentRecord, MentionRecord } from './formats/document.ts';
export type { ReadFormat, WriteFormat } from './formats/formats.ts';
export type { Problem } from './formats/problem.ts';
export { type DocumentsRead, type ReadDocumentsOptions, readDocuments } from './formats/read-all.ts';
export { type WriteOptions, type WriteSummary, writeDocuments } from './formats/write.ts';
export { InputError } from './input-error.ts';
export type { LinkSettings } from './link-records.ts';
export type { BackendChoice, Entity, ModelName } from './linker/types.ts';
export { PackFileError } from './pack/source.ts';
export type { LinkedMentionRecord, LinkedRecord, LinkInput, Referent } from './referent.ts';
export type { Span } from './text/span.ts';
