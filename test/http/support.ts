import { startWorld, type World, type WorldOptions } from '../support/world.js';

export const [READ, WRITE, ADMIN] = ['token-that-reads', 'token-that-writes', 'token-of-the-admin'];

export function startApi({ settings, ...options }: WorldOptions = {}) {
  const tokens = { SMALLPRINT_API_TOKEN: READ, SMALLPRINT_API_WRITE_TOKEN: WRITE, SMALLPRINT_API_ADMIN_TOKEN: ADMIN };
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

export const put = (world: World, id: string, data: unknown, asking: Asking = {}) =>
  putAt(world, `/v1/claims/${id}`, data, asking);

export const putSource = (world: World, id: string, data: unknown, asking: Asking = {}) =>
  putAt(world, `/v1/sources/${id}`, data, { token: ADMIN, ...asking });

const putAt = (world: World, path: string, data: unknown, { headers, ...init }: Asking) =>
  ask(world, path, {
    method: 'PUT',
    token: WRITE,
    body: JSON.stringify(data),
    headers: { 'content-type': 'application/json', ...headers },
    ...init,
  });
