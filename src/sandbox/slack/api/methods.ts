import { ApiMisuse, SlackError } from '../errors.js';
import type { Workspace } from '../workspace.js';
import { chatMethods } from './chat.js';
import { conversationMethods } from './conversations.js';
import { fileMethods } from './files.js';
import { identityMethods } from './identity.js';
import { viewMethods } from './views.js';

export const METHODS = new Map(
  Object.entries({ ...chatMethods, ...conversationMethods, ...fileMethods, ...identityMethods, ...viewMethods }),
);

function authenticate({ credentials, isTokenRevoked }: Workspace, name: string, token: unknown): void {
  const { botToken, appToken } = credentials;
  if (!token) throw new SlackError('not_authed');
  if (token !== botToken && token !== appToken) throw new SlackError('invalid_auth');
  if (token === botToken && isTokenRevoked) throw new SlackError('token_revoked');
  if (token !== (name === 'apps.connections.open' ? appToken : botToken))
    throw new SlackError('not_allowed_token_type');
}

export function callMethod(workspace: Workspace, name: string, token: unknown, args: Record<string, unknown>): object {
  const method = METHODS.get(name);
  if (!method) throw new ApiMisuse('unknown_method');
  authenticate(workspace, name, token);
  return method.call(workspace, args);
}
