/** Does the work at the first call. A later call gets the same result, or waits for it. */
export function once<Value extends object>(work: () => Value): () => Value {
  let result: Value | undefined;
  return () => (result ??= work());
}
