export function entityCount(count: number): string {
  return `${count.toLocaleString('en')} ${count === 1 ? 'entity' : 'entities'}`;
}
