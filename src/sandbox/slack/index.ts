/**
 * A strict stand-in for Slack, on loopback, that a real Bolt app runs against. What Slack would refuse, it refuses.
 *
 *     const slack = await startSlack({ clock });
 *     // Start the app with slack.env(). Or with slack.env('http'), and then call slack.deliverTo(requestUrl).
 *     const ada = slack.as(people.ada);
 *     const card = await slack.message('Acme summer offer');
 *     await ada.click(card, 'Accept');
 *     const { errors, view } = await ada.submit({ Impact: 'No impact', Note: 'Only the wording' });
 *     await slack.redrawn(card, 'Accepted');
 *     expect(slack.violations).toEqual([]);
 *
 * Samples   `people` (ada, ben, cleo, guest, outsider), `groups.editors` (ada and ben), `channels` (main, second,
 *           withoutBot). Change them with addPerson, changePerson, invite and kick.
 * Acting    `slack.as(person)`: command, ask, answer, click, dialog, fill, submit, cancel, values, search, openHome,
 *           home, say, reply, editReply, deleteReply. See people/driver.ts. An action resolves at the app's ack, so
 *           wait for what the app does after it.
 * Looking   messages, thread, files, ephemerals, directMessages, latest, permalink; and for a message or a view
 *           `textOf`, `buttonsOf`, `menuOf`, `linksOf`, `mentionsOf`. Messages and views are snapshots: clicking an
 *           old one is a stale click.
 * Waiting   `until(condition)`, `message(text)`, `redrawn(message, text)`. They look again at each change in this
 *           Slack, and only then, and fail after `timeoutMs` with what is on the screens.
 * Faults    `slack.faults` (see faults.ts); down and up, revokeToken and restoreToken, archive and unarchive,
 *           deleteMessage, `sockets.refresh()`, `sockets.drop()`, `submit(values, { times: 2 })`.
 * Records   `violations` (refused blocks or arguments, @channel, unfurls, missed and late acks, and with a
 *           `paceClock` calls that come too fast), `calls`, `acks`.
 *
 * Triggers (3 s), acks (3 s), response URLs (30 min), event retries and rate limits run on the injected clock.
 * As in Slack, the app gets events about its own messages, a field keeps its value across `views.update` while its ids
 * stay the same, one that an update brought is missing from the state until it is touched, and an answer to a click
 * overwrites the message unless it says `replace_original: false`.
 * It models what Smallprint uses. Any other method, argument, block or element is refused.
 */
export { LIMITS } from './blocks/limits.js';
export { ImpossibleAction } from './errors.js';
export type { Driver, Entry, Submitted } from './people/driver.js';
export { buttonsOf, linksOf, mentionsOf, menuOf, textOf } from './reading/text.js';
export { type Slack, type SlackOptions, startSlack } from './slack.js';
export { APP, channels, groups, OTHER_TEAM_ID, people, type Person, TEAM } from './state/directory.js';
export type { SlackFile } from './state/files.js';
export type { Message } from './state/messages.js';
export type { Modal, View } from './state/views.js';
export type { Call, Violation } from './workspace.js';
