type Falsy = false | 0 | '' | null | undefined;

/** Tells whoever waits that the workspace is no longer as it was. */
export class Changes {
  readonly #listeners = new Set<() => void>();

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  readonly announce = (): void => {
    // Listeners run once the change in progress is whole.
    queueMicrotask(() => {
      for (const listener of this.#listeners) listener();
    });
  };

  /** The condition's first truthy value, or null if `timeoutMs` milliseconds of real time pass without one. */
  async until<Value>(
    condition: () => Value | Falsy | Promise<Value | Falsy>,
    timeoutMs: number,
  ): Promise<Value | null> {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      let wake!: () => void;
      const changed = new Promise<void>((resolve) => (wake = resolve));
      const unsubscribe = this.subscribe(wake);
      const timer = setTimeout(wake, Math.max(0, deadline - performance.now()));
      try {
        const value = await condition();
        if (value) return value;
        if (performance.now() >= deadline) return null;
        await changed;
      } finally {
        unsubscribe();
        clearTimeout(timer);
      }
    }
  }
}

export type Condition<Value> = () => Value | Falsy | Promise<Value | Falsy>;
