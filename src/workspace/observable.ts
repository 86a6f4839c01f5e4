/** An immutable state that is replaced whole, and those who want to hear of it. */
export class Observable<State> {
  private current: State;
  private readonly listeners = new Set<(state: State) => void>();

  constructor(state: State) {
    this.current = state;
  }

  get state(): State {
    return this.current;
  }

  /** Gives the function that unsubscribes. */
  subscribe(listener: (state: State) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  protected update(part: Partial<State>): void {
    this.current = { ...this.current, ...part };
    for (const listener of this.listeners) listener(this.current);
  }
}
