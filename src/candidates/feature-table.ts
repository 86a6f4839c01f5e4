/** Features by name, each a function of one subject. A true counts as 1. */
export type FeatureTable<Subject> = Record<string, (subject: Subject) => number | boolean>;

/** Gives a function that writes a subject's features side by side, in the table's order. */
export function writerOf<Subject>(
  table: FeatureTable<Subject>,
): (subject: Subject, row: Float32Array, at: number) => void {
  const features = Object.values(table);
  return (subject, row, at) => {
    for (let i = 0; i < features.length; i++) row[at + i] = +features[i](subject);
  };
}

/** One feature for each bit of a set: `{ title: 1 }` with the prefix "is" gives `isTitle`. */
export function bitFeatures<Subject>(
  prefix: string,
  bits: Record<string, number>,
  of: (subject: Subject) => number,
): FeatureTable<Subject> {
  return Object.fromEntries(
    Object.entries(bits).map(([name, bit]) => [
      prefix + name[0].toUpperCase() + name.slice(1),
      (subject: Subject) => (of(subject) & bit) !== 0,
    ]),
  );
}

/** A count, brought to about [0, 2]. */
export function damped(count: number): number {
  return Math.log1p(count) / 5;
}

/** A probability's logarithm, brought to [0, 1]. */
export function logShare(share: number): number {
  return 1 + Math.log(share + 1e-4) / 9.21;
}
