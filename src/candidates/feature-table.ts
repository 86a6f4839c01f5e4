/** One feature for each bit of a set. Under the name "is", the bits `{ title: 1 }` give `isTitle`. */
interface BitFeatures<Subject> {
  bits: Record<string, number>;
  of(subject: Subject): number;
}

/** Features by name, each a function of one subject. A true counts as 1. */
export type FeatureTable<Subject> = Record<
  string,
  ((subject: Subject) => number | boolean) | BitFeatures<Subject>
>;

export function columnsOf<Subject>(table: FeatureTable<Subject>): string[] {
  return Object.entries(table).flatMap(([name, feature]) =>
    typeof feature === 'function'
      ? name
      : Object.keys(feature.bits).map((bit) => name + bit[0].toUpperCase() + bit.slice(1)),
  );
}

/** Gives a function that writes a subject's features side by side, in the table's order. */
export function writerOf<Subject>(
  table: FeatureTable<Subject>,
): (subject: Subject, row: Float32Array, at: number) => void {
  const features = Object.values(table);
  const values = features.map((feature) => (typeof feature === 'function' ? feature : feature.of));
  const masks = features.map((feature) =>
    typeof feature === 'function' ? null : Object.values(feature.bits),
  );
  return (subject, row, start) => {
    for (let i = 0, at = start; i < values.length; i++) {
      const value = +values[i](subject);
      const bits = masks[i];
      if (bits === null) row[at++] = value;
      else for (let bit = 0; bit < bits.length; bit++) row[at++] = value & bits[bit] ? 1 : 0;
    }
  };
}

/** A count, brought to about [0, 2]. */
export function damped(count: number): number {
  return count && Math.log1p(count) / 5;
}

/** A probability's logarithm, brought to [0, 1]. */
export function logShare(share: number): number {
  return 1 + Math.log(share + 1e-4) / 9.21;
}
