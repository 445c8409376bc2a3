/** What went wrong, in one line. A failed query's own message holds its parameters, so its cause speaks for it. */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError && error.message === '') return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return 'params' in error && error.cause !== undefined ? causeOf(error.cause) : error.message;
}

/** Takes secrets out by their value, wherever a library may have put them. */
export function scrub(text: string, secrets: string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
}
