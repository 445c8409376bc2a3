import { groupBy } from '../../src/core/lists.js';
import { subjectOfPin } from '../../src/core/review/pin.js';
import { statesOf } from '../../src/flows/state/source-state.js';
import { buttonsOf, type Message, type Slack } from '../../src/sandbox/slack/index.js';
import type { Store } from '../../src/store/store.js';

export const awaitsDecision = (message: Message) => buttonsOf(message).some((label) => label.startsWith('Accept'));

/** The pins that a person could accept from this message. */
async function pinsOn(store: Store, { blocks = [] }: Message) {
  const buttons = blocks.flatMap((block) => (block.type === 'actions' ? block.elements : []));
  const pins: string[] = [];
  for (const button of buttons) {
    if (button.type !== 'button') continue;
    if (button.action_id === 'accept') pins.push(button.value!);
    if (button.action_id === 'accept_together') pins.push(...((await store.candidates.pinsOf(button.value!)) ?? []));
  }
  return pins;
}

function repeated<Item>(items: Item[], keyOf: (item: Item) => string) {
  return [...groupBy(items, keyOf)].filter(([, alike]) => alike.length > 1).map(([key]) => key);
}

/** Compares what Slack shows with what the database holds, once the outbox is empty. */
export async function auditSlack(slack: Slack, store: Store) {
  const messages = slack.workspace.messages.all().filter(({ onlyFor }) => !onlyFor);
  const states = await statesOf(store, await store.sources.list());
  const open = states.filter(({ own }) => own.review.open);
  const live = (await Promise.all(messages.map((message) => pinsOn(store, message)))).flat();
  const keyed = messages.filter(({ metadata }) => metadata);
  // No page shows a version twice, so the same text twice in a thread was uploaded twice.
  const texts = messages.flatMap(({ thread_ts, files = [] }) =>
    files
      .filter(({ name }) => name.endsWith('-observed.txt'))
      .map(({ name, bytes }) => `${thread_ts} ${name} ${bytes}`),
  );

  const faults = [
    ...(await store.monitoring.backlog()).map((held) => `still in the outbox: ${JSON.stringify(held)}`),
    ...slack.violations.map(({ kind, where, detail }) => `Slack objected (${kind}) to ${where}: ${detail}`),
    ...repeated(keyed, ({ metadata }) => String(metadata!.event_payload.key)).map((key) => `posted twice: ${key}`),
    ...repeated(texts, String).map((text) => `uploaded twice: ${text.slice(0, 50)}`),
    ...open.flatMap((state) => {
      const copies = live.filter((pin) => pin === state.pin(state.own)).length;
      return copies === 1 ? [] : [`the candidate of ${state.source.id} is in ${copies} live messages`];
    }),
    ...live
      .filter((pin) => !open.some((state) => state.pin(state.own) === pin))
      .map((pin) => `a message still offers a stale pin of ${subjectOfPin(pin)}`),
  ];
  return { faults, open: open.length, messages: messages.length };
}
