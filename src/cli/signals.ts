const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Aborts at the first Ctrl-C or SIGTERM, so that work can end cleanly. A second one kills the process. */
export function onInterrupt(): { signal: AbortSignal; release: () => void } {
  const interrupted = new AbortController();
  const release = (): void => SIGNALS.forEach((name) => process.off(name, stop));
  const stop = (): void => {
    release();
    interrupted.abort();
  };
  for (const name of SIGNALS) process.on(name, stop);
  return { signal: interrupted.signal, release };
}

/** Resolves at an interrupt, or with an error that nobody caught, which Node would print with its secrets. */
export function untilStopped(): Promise<{ error: unknown } | null> {
  return new Promise((resolve) => {
    onInterrupt().signal.addEventListener('abort', () => resolve(null));
    process.on('unhandledRejection', (error) => resolve({ error }));
    process.on('uncaughtException', (error) => resolve({ error }));
  });
}
