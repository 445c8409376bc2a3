import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '../../src/core/time.js';
import { people, type Slack } from '../../src/sandbox/slack/index.js';

const ACT_EVERY_MS = 100;
export const API_TOKEN = 'benchmark-benchmark-benchmark-benchmark';

/** The times to the ack, in ms, of commands and clicks that come in turns during `work`. None waits for the one before. */
export async function acksDuring(slack: Slack, work: () => Promise<unknown>) {
  const ada = slack.as(people.ada);
  const status = await ada.ask('/monitor status s1');
  const before = slack.acks.length;
  const acts: Promise<void>[] = [];
  const timer = setInterval(
    () => acts.push(acts.length % 2 === 0 ? ada.command('/monitor status s2') : ada.click(status, 'History')),
    ACT_EVERY_MS,
  );
  await work().finally(() => clearInterval(timer));
  await Promise.all(acts);
  const latencies = slack.acks.slice(before).map(({ latency }) => latency);
  // The answers must be out before the clock moves on, and their triggers expire.
  await pause(SECOND);
  return latencies;
}

/** Each view, from asking for it until it has arrived. */
export function viewsOf(slack: Slack, port: number, sources: number): Record<string, () => Promise<void>> {
  const ada = slack.as(people.ada);
  const total = new RegExp(`${sources.toLocaleString('en')} sources`);
  const page = (path: string) => async () => {
    const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
      headers: { authorization: `Bearer ${API_TOKEN}` },
    });
    assert.equal(((await answer.json()) as { items: unknown[] }).items.length, 100);
  };
  return {
    '`/monitor status`': async () => assert.match(slack.textOf(await ada.ask('/monitor status')), total),
    'App Home': async () => assert.match(slack.textOf(await ada.openHome()), total),
    '`GET /v1/sources`': page('/v1/sources'),
    '`GET /v1/claims?listed=true`': page('/v1/claims?listed=true'),
  };
}
