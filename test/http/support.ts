import { startWorld, type World, type WorldOptions } from '../support/world.js';

export const [READ, WRITE] = ['token-that-reads', 'token-that-writes'];

export function startApi({ settings, ...options }: WorldOptions = {}) {
  const tokens = { SMALLPRINT_API_TOKEN: READ, SMALLPRINT_API_WRITE_TOKEN: WRITE };
  return startWorld({ mode: null, ...options, settings: { ...tokens, ...settings } });
}

export const originOf = (world: Pick<World, 'bot'>) => `http://127.0.0.1:${world.bot.port}`;

export type Asking = Omit<RequestInit, 'headers'> & { token?: string | null; headers?: Record<string, string> };

export async function ask(world: Pick<World, 'bot'>, path: string, { token = READ, headers, ...init }: Asking = {}) {
  const response = await fetch(originOf(world) + path, {
    ...init,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
  const text = await response.text();
  const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    body: isJson ? JSON.parse(text) : text,
  };
}

export const put = (world: World, id: string, data: unknown, { headers, ...init }: Asking = {}) =>
  ask(world, `/v1/claims/${id}`, {
    method: 'PUT',
    token: WRITE,
    body: JSON.stringify(data),
    headers: { 'content-type': 'application/json', ...headers },
    ...init,
  });
