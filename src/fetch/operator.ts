import { unescape } from 'node:querystring';

/**
 * Calls an address that the operator has set: the heartbeat, the webhook or the time-stamping authority. It may be
 * internal, so this takes none of the guards of a watched site, and nothing but a setting may ever lead here.
 */
export function callOperatorUrl(
  address: string,
  timeoutMs: number,
  { headers, ...request }: Omit<RequestInit, 'headers' | 'signal'> & { headers?: Record<string, string> } = {},
): Promise<Response> {
  // `fetch` refuses a login within the URL.
  const { username, password, origin, pathname, search } = new URL(address);
  const login = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
  return fetch(origin + pathname + search, {
    ...request,
    headers: { ...headers, ...(username !== '' && { authorization: `Basic ${login}` }) },
    signal: AbortSignal.timeout(timeoutMs),
  });
}

/** Null if the call was answered with success. Else what went wrong, without the address, which may be a secret. */
export async function failureOf(call: Promise<Response>): Promise<string | null> {
  try {
    const response = await call;
    await response.body?.cancel();
    return response.ok ? null : statusInWords(response);
  } catch {
    return 'did not answer';
  }
}

export function statusInWords({ status }: Response): string {
  return `answered with status ${status}${status >= 300 && status < 400 ? ', a redirect that is not followed' : ''}`;
}
