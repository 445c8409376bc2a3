import { Counter, Gauge, Registry } from 'prom-client';
import { standings } from '../core/standing.js';
import { SECOND } from '../core/time.js';
import type { Context } from '../flows/context.js';
import { monitoringFigures } from '../flows/views/overview.js';
import type { Parts } from './health.js';
import type { ApiResponse } from './response.js';

/** Anybody may read these, so no label names a source, a claim or a channel. */
export function scraperOf(context: Context, parts: Parts): () => Promise<ApiResponse> {
  const registry = new Registry();
  const about = (name: string, help: string, ...labelNames: string[]): ConstructorParameters<typeof Gauge>[0] => ({
    name: `smallprint_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const sources = new Gauge(about('sources', 'Sources by standing.', 'standing'));
  const failing = new Gauge(about('sources_failing', 'Sources whose latest load failed.'));
  const paused = new Gauge(about('sources_paused', 'Sources that are paused.'));
  const open = new Gauge(about('open_candidates', 'Candidates that await a decision.'));
  const waiting = new Gauge(about('outbox_messages', 'Messages that wait to be sent.', 'medium'));
  const oldest = new Gauge(about('outbox_oldest_age_seconds', 'How long the oldest of them has waited.', 'medium'));
  const lastTick = new Gauge(about('last_tick_timestamp_seconds', 'When this process last finished a tick.'));
  const loads = new Counter({
    name: 'smallprint_loads_total',
    help: 'Loads by outcome.',
    labelNames: ['outcome'],
    registers: [registry],
  });
  for (const outcome of ['unchanged', 'changed', 'unreadable', 'error']) loads.inc({ outcome }, 0);
  let lastLoad = 0;

  return async () => {
    const now = context.clock.now();
    const { standings: each, backlog, ...tally } = await monitoringFigures(context, lastLoad);
    for (const standing of standings) sources.set({ standing }, each.filter((one) => one === standing).length);

    failing.set(tally.failing);
    paused.set(tally.paused);
    open.set(tally.open);

    for (const row of tally.loads) {
      loads.inc({ outcome: row.outcome }, row.loads);
      lastLoad = Math.max(lastLoad, row.last);
    }

    for (const medium of parts.media) {
      const held = backlog.filter((one) => one.medium === medium);
      const messages = held.reduce((total, one) => total + one.messages, 0);
      waiting.set({ medium }, messages);
      oldest.set({ medium }, Math.max(0, ...held.map(({ since }) => now - since)) / SECOND);
    }

    lastTick.set(parts.lastTick() / SECOND);
    return { status: 200, headers: { 'content-type': registry.contentType }, body: await registry.metrics() };
  };
}
