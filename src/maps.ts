/** Adds a value to a key's list, and gives the list's length. */
export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): number {
  const list = lists.get(key);
  if (list) return list.push(value);
  lists.set(key, [value]);
  return 1;
}

/** Adds to a key's sum, and gives the new sum. */
export function tally<K>(sums: Map<K, number>, key: K, amount = 1): number {
  const sum = (sums.get(key) ?? 0) + amount;
  sums.set(key, sum);
  return sum;
}

/** The keys with the largest sums, largest first. */
export function heaviest<K>(sums: ReadonlyMap<K, number>, most: number): K[] {
  return [...sums]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([key]) => key);
}

/** A key's value, which is made and kept the first time that it is asked for. */
export function remember<K, V>(
  known: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => NoInfer<V>,
): V {
  let value = known.get(key);
  if (value === undefined) {
    value = make();
    known.set(key, value);
  }
  return value;
}

/** The keys that were added, removed or given another object. */
export function changedIds<T>(old: ReadonlyMap<string, T>, now: ReadonlyMap<string, T>): string[] {
  if (old === now) return [];
  const ids: string[] = [];
  for (const [id, value] of now) if (old.get(id) !== value) ids.push(id);
  for (const id of old.keys()) if (!now.has(id)) ids.push(id);
  return ids;
}

export function byId<T extends { id: string }>(values: Iterable<T>): Map<string, T> {
  return new Map(Array.from(values, (value) => [value.id, value]));
}
