// `crypto.randomUUID` is missing on plain HTTP hosts, and a counter keeps 100,000 ids short.
const prefix = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
let count = 0;

/** An id that no other tab or machine makes. */
export function newId(): string {
  return `${prefix}-${(count++).toString(36)}`;
}
