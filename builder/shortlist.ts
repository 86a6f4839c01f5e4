/** The best of a stream of items, in bounded memory. Of items with one score, the earlier wins. */
export class Shortlist<T extends { score: number }> {
  private readonly items: T[] = [];
  private floor = 0;

  constructor(private readonly most: number) {}

  /** Lets a caller pass an item over without making it. A score of 0 is never enough. */
  admits(score: number): boolean {
    return score > this.floor;
  }

  add(item: T): void {
    if (this.items.push(item) >= 2 * this.most) this.best();
  }

  best(): T[] {
    this.items.sort((a, b) => b.score - a.score);
    this.floor = this.items.splice(this.most)[0]?.score ?? this.floor;
    return this.items;
  }
}
