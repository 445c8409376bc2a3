import { isMapping, isSet, type Mapping } from '../shapes.js';

/** What changedetection.io has noted about a watch, as opposed to what a person has set. */
const BOOKKEEPING =
  /^(_|last_|previous_md5|date_created|check_count|fetch_time|consecutive_|content[-_]type|remote_server_reply|has_ldjson|newest_history|history|viewed|uuid|link$|notification_alert_count|browser_steps_last_error|restock$|in_stock$)/;

/** What its edit form leaves in a watch. */
const OF_THE_FORM = /_button$|^csrf_token$/;

/** Settings that are written out although nobody chose them. Any other is unchosen when it is empty or false. */
const UNCHOSEN = new Map<string, unknown[]>([
  ['method', ['GET']],
  ['processor', ['text_json_diff']],
  ['conditions_match_logic', ['ALL', 'ANY']],
  ['notification_format', ['System default', 'Text']],
  ['filter_failure_notification_send', [true]],
  ['follow_price_changes', [true]],
  ['in_stock_only', [true]],
  ['llm_backend_profile', [true]],
]);
/** These three narrow the watch by being off. */
const ON_UNLESS_CHOSEN = /^filter_text_(added|removed|replaced)$/;

/** The keys that a person has set. One that we have never heard of is among them. */
export function leftBehind(fields: Mapping): string[] {
  return Object.keys(fields).filter(
    (key) => !BOOKKEEPING.test(key) && !OF_THE_FORM.test(key) && isChosen(key, fields[key]),
  );
}

function isChosen(key: string, value: unknown): boolean {
  if (ON_UNLESS_CHOSEN.test(key)) return value === false;
  if (key === 'time_schedule_limit') return isMapping(value) && value.enabled === true;
  return isSet(value) && !UNCHOSEN.get(key)?.includes(value);
}

/** What each step does, without what it types: that may be a password. The form's empty rows are no steps. */
export function browserSteps(steps: unknown): string[] {
  const operations = Array.isArray(steps) ? steps.filter(isMapping).map(({ operation }) => operation) : [];
  return operations
    .filter((operation) => typeof operation === 'string')
    .filter((operation) => !['', 'Choose one', 'Goto site'].includes(operation));
}
