import { WebAPIRateLimitedError } from '@slack/web-api';
import { causeOf } from '../../core/errors.js';
import type { DeliveryResult, Topic } from '../../core/outbox.js';
import { MINUTE, SECOND } from '../../core/time.js';
import { slackError } from '../slack-error.js';

export function isRateLimit(error: unknown): boolean {
  return error instanceof WebAPIRateLimitedError || /^rate_?limited$/.test(slackError(error) ?? '');
}

/** Matches any of these names, in which `*` stands for any ending. */
const anyOf = (...names: string[]): RegExp => new RegExp(`^(${names.join('|').replaceAll('*', '.*')})$`);

const TOKEN = anyOf(
  'invalid_auth',
  'not_authed',
  'token_revoked',
  'token_expired',
  'account_inactive',
  'not_allowed_token_type',
);
const WORKSPACE = anyOf(
  'accesslimited',
  'enterprise_is_restricted',
  'two_factor_setup_required',
  'org_login_required',
  'team_added_to_org',
);
/** An administrator's rule, which may be about files alone. */
const DENIED = anyOf('posting_to_channel_denied', 'ekm_access_denied', 'access_denied', 'no_permission');
const CHANNEL = anyOf(
  'channel_not_found',
  'invalid_channel',
  'not_in_channel',
  'is_archived',
  'is_inactive',
  'channel_is_limited_access',
  'restricted_action*',
  'app_access_restricted',
  'messages_tab_disabled',
);
/** The channel takes posts, but this thread no reply. */
export const THREAD = anyOf(
  'restricted_action_thread_locked',
  'restricted_action_non_threadable_channel',
  'cannot_reply_to_message',
);
export const BAD_CONTENT = anyOf(
  'invalid_blocks*',
  'msg_blocks_too_long',
  'msg_too_long',
  'block_mismatch',
  'metadata_too_large',
  'view_too_large',
  'invalid_arguments',
);
const MESSAGE = anyOf(
  'invalid_metadata_*',
  'metadata_must_be_sent_from_app',
  'no_text',
  'missing_argument',
  'file_not_found',
  'external_channel_migrating',
  'slack_connect_*',
);
export const NOT_EDITABLE = anyOf('message_not_found', 'cant_update_message', 'edit_window_closed');
/** No repair of ours would let these through. */
const HOPELESS = anyOf(
  'file_upload*',
  'file_type_not_allowed',
  'blocked_file_type',
  'snippet_too_large',
  'storage_limit_reached',
  'thread_not_found',
  'user_not_found',
  'user_not_visible',
  'user_disabled',
  'invalid_user_combination',
  'cannot_dm_bot',
);

export function concernsChannel(name: string): boolean {
  return (CHANNEL.test(name) || DENIED.test(name)) && !THREAD.test(name);
}

/** What to do about an error, and what to tell whoever can mend it. Whatever is not known to be a refusal is in doubt. */
export function deliveryAfter(error: unknown, kind: Topic['kind']): DeliveryResult {
  const name = slackError(error) ?? '';
  const refused = { result: 'later', doubtful: false, afterMs: MINUTE } as const;
  if (isRateLimit(error)) {
    const afterMs = error instanceof WebAPIRateLimitedError ? Math.max(error.retryAfter, 1) * SECOND : MINUTE;
    return { ...refused, afterMs, holds: 'recipient', error: 'Slack asks us to slow down.' };
  }
  if (TOKEN.test(name))
    return {
      ...refused,
      holds: 'medium',
      error: `Slack refuses the token (${name}). Reinstall the app, and set SLACK_BOT_TOKEN.`,
    };
  if (name === 'missing_scope')
    return {
      ...refused,
      holds: 'recipient',
      error: 'The app lacks a scope. Update it from manifest.json, and reinstall it.',
    };
  if (WORKSPACE.test(name))
    return {
      ...refused,
      holds: 'medium',
      error: `Slack refuses all calls (${name}). Ask an administrator of the workspace.`,
    };
  if (name === 'message_limit_exceeded')
    return { ...refused, holds: 'recipient', error: 'The workspace has reached Slack’s limit on messages.' };
  // Cards must not wait behind files that may never be let in.
  if (HOPELESS.test(name) || THREAD.test(name) || (kind === 'files' && DENIED.test(name)))
    return { result: 'delivered', remark: `Slack would not take the files or the message (${name}).` };
  if (concernsChannel(name))
    return { ...refused, holds: 'recipient', error: `Slack refuses the channel (${name}). ${channelAdvice(name)}` };
  if (BAD_CONTENT.test(name) || MESSAGE.test(name))
    return { ...refused, holds: 'message', error: `Slack refuses the message (${name}).` };
  return {
    result: 'later',
    doubtful: true,
    holds: 'recipient',
    error: `Slack gave no clear answer: ${causeOf(error)}`,
  };
}

export function channelAdvice(name: string): string {
  if (name === 'is_archived') return 'Unarchive it, or choose another.';
  if (name === 'messages_tab_disabled') return 'Turn on the Messages tab under App Home in the app’s settings.';
  return name.includes('restricted') || DENIED.test(name)
    ? 'Allow the app to post there.'
    : 'Check its id, and type /invite @Smallprint in it.';
}
