/** The names whose condition holds, as a `class` attribute. */
export function classNames(conditions: Record<string, unknown>): string {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(' ');
}
