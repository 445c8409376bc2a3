import { groupBy } from '../../src/core/lists.js';
import type { ChainRecord } from '../../src/core/records.js';
import { isSamePerson } from '../../src/core/review/approval.js';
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

/** Where two people are needed, each acceptance must follow another person's approval of the same candidate. */
export function auditApprovals(records: ChainRecord[], sources: { id: string; approvals: number }[]) {
  const needsTwo = ({ source }: ChainRecord) => sources.some(({ id, approvals }) => id === source && approvals === 2);
  return records.filter(needsTwo).flatMap(({ seq, actor, act }) => {
    if (act.kind !== 'accept') return [];
    const first = records.find((record) => record.seq === act.approval?.seq);
    const holds =
      first?.act.kind === 'approve' && first.act.candidate === act.candidate && !isSamePerson(first.actor, actor);
    return holds ? [] : [`record ${seq} was accepted by one person`];
  });
}

/** Each committed cause must have exactly one event, which the receiver got at least once and in order. */
export async function auditEvents(store: Store, sources: string[], received: { id: number; type: string; data }[]) {
  // What the receiver got stands for all events, since a long trial outlasts those that are kept.
  const events = [...new Map(received.map((event) => [event.id, event])).values()];
  const subjects = await store.audit.subjectsOf(sources);
  const candidates = (await Promise.all(subjects.map(({ id }) => store.candidates.ofSubject(id)))).flat();
  const causes = [
    ...(await store.records.ofSources(sources)).map(({ seq }) => `decision.recorded ${seq}`),
    ...candidates.map(({ id }) => `candidate.opened ${id}`),
    ...candidates.filter(({ status }) => status !== 'open').map(({ id }) => `candidate.closed ${id}`),
  ];
  const told = events
    .filter(({ type }) => !type.startsWith('source.'))
    .map(({ type, data }) => `${type} ${data.seq ?? data.candidate}`);
  const healthOf = (source: string) =>
    events.filter(({ type, data }) => type.startsWith('source.') && data.source === source).map(({ type }) => type);
  const turnsOf = async (source: string) =>
    (await store.loads.ofSource(source))
      .map(({ reason }) => reason !== null)
      .filter((failed, n, all) => failed !== (all[n - 1] ?? false))
      .map((failed) => (failed ? 'source.failing' : 'source.recovered'));
  const turns = await Promise.all(sources.map(turnsOf));

  const faults = [
    ...causes.filter((cause) => !told.includes(cause)).map((cause) => `no event: ${cause}`),
    ...told.filter((event) => !causes.includes(event)).map((event) => `an event without a cause: ${event}`),
    ...repeated(told, String).map((event) => `two events: ${event}`),
    ...sources
      .filter((id, n) => healthOf(id).join() !== turns[n].join())
      .map((id) => `wrong events on the health of ${id}`),
    ...events.filter(({ id }, n) => id < events[n - 1]?.id).map(({ id }) => `event ${id} came out of order`),
    ...(await store.events.after(0, Number.MAX_SAFE_INTEGER))
      .filter(({ id }) => !events.some((event) => event.id === id))
      .map(({ id }) => `event ${id} was never received`),
  ];
  return { faults, events: events.length, repeats: received.length - events.length };
}
