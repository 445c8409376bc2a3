import { setTimeout as pause } from 'node:timers/promises';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { buttonsOf, type Driver, people } from '../../src/sandbox/slack/index.js';
import { auditApprovals, auditEvents, auditSlack, awaitsDecision } from './audit.js';
import { type BotProcess, type Harness, termsWith } from './harness.js';

const SOURCES = 6;
/** A life ends after up to this many requests to Slack, the site and the webhook, so a slow machine gets as much work done. */
const LONGEST_LIFE = 80;
const SHARE_KILLED_WHILE_STARTING = 0.15;

interface Plan {
  kills: number;
  seed: number;
  /** Ends the killing early. The damage is looked for all the same. */
  signal?: AbortSignal;
  onKill?: (sofar: { kills: number; acknowledged: number; faults: number }) => void;
}

/** Mulberry32. */
function seeded(seed: number) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Kills the bot again and again while pages change and people decide, and then says what is amiss. */
export async function crashTrial(harness: Harness, { kills, seed, signal, onKill }: Plan) {
  const { clock, site, slack } = harness;
  const receiver = await harness.receiveEvents();
  // The plan of kills has numbers of its own, so that it does not depend on how far each life got.
  const [nextKill, random] = [seeded(seed), seeded(~seed)];
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const acknowledged: string[] = [];
  const faults: string[] = [];
  const counters = { versions: 0, notes: 0, kills: 0, whileStarting: 0 };

  const revise = (url: string) => {
    const link = url.endsWith('/offer') ? ' <a href="/conditions">Conditions</a>' : '';
    return site.serve(url, termsWith(`The fee is ${++counters.versions} euros.${link}`));
  };
  // A third follow a document, and half need two people.
  const sources = Array.from({ length: SOURCES }, (_, n) => ({
    id: `partner-${n}`,
    url: revise(site.url(n % 3 === 0 ? '/offer' : '/terms', `p${n}.sites.example`)),
    every: '5m',
    rule: n % 3 === 0 ? { follow: ['main a'] } : {},
    approvals: 1 + (n % 2),
  }));
  const documents = sources
    .filter(({ rule }) => rule.follow)
    .map(({ url }) => revise(new URL('/conditions', url).href));
  const addresses = [...sources.map(({ url }) => url), ...documents];

  async function decideOne(person: Driver) {
    const card = pick(slack.messages().filter(awaitsDecision));
    if (!card) return;
    const labels = buttonsOf(card);
    const label = labels.includes('Reject') && random() < 0.3 ? pick(['Reject', 'Escalate']) : labels[0];
    await person.click(card, label);
    // A stale click is answered with a dialog that can only be closed.
    const dialog = await slack.until(() => {
      const open = person.openDialog;
      return open && !slack.textOf(open).includes('One moment') && open;
    });
    if (dialog.submit) {
      const Note = `Note ${++counters.notes}.`;
      const asksImpact = slack.textOf(dialog).includes('What does it mean');
      const entries = {
        Reject: { reason: 'We dispute it' },
        Escalate: { to: people.ben },
      }[label] ?? { ...(asksImpact && { impact: 'No impact' }) };
      if ((await person.submit({ ...entries, Note })).view === null) acknowledged.push(Note);
    }
    if (person.openDialog) await person.cancel({ all: true });
  }

  /** Each life has people of its own, since the last one's may still be waiting for a dead bot. */
  async function keepBusy(bot: BotProcess, life: { over: boolean }) {
    const [first, second] = [1, 2].map(() => slack.as(slack.addPerson('Sample editor')));
    while (!life.over) {
      revise(pick(addresses));
      revise(pick(addresses));
      clock.advance(6 * MINUTE);
      const deciding = decideOne(first).then(() => decideOne(second));
      await Promise.race([bot.ended, Promise.all([bot.tick(), deciding])]).catch((error) => {
        if (!life.over) faults.push(`a living bot failed a person: ${error.message.slice(0, 300)}`);
        life.over = true;
      });
    }
  }

  function noteEnd({ status, err }: Awaited<BotProcess['ended']>, expected: number | null) {
    if (status !== expected) faults.push(`a process ended with status ${status}: ${err.slice(-500)}`);
    else faults.push(...err.split('\n').filter((line) => /"level":"(error|fatal)"/.test(line)));
  }

  const traffic = () => slack.calls.length + site.log.length + receiver.requests;
  let startMs = 2000;
  for (let kill = 1; kill <= kills && !signal?.aborted; kill++) {
    const [whileStarting, share, jitter] = [
      nextKill() < SHARE_KILLED_WHILE_STARTING || kill === 1,
      nextKill(),
      nextKill(),
    ];
    const [bot, born, life] = [harness.spawn([], sources), performance.now(), { over: false }];
    if (whileStarting) {
      counters.whileStarting += 1;
      await pause(share * startMs);
    } else if (await bot.ready) {
      startMs = performance.now() - born;
      const fatal = traffic() + share * LONGEST_LIFE;
      void bot.ended.then(() => (life.over = true));
      void keepBusy(bot, life);
      while (traffic() < fatal && !life.over) await pause(2);
      await pause(jitter * 30);
    }
    life.over = true;
    noteEnd(await bot.kill(), null);
    counters.kills = kill;
    onKill?.({ kills: kill, acknowledged: acknowledged.length, faults: faults.length });
    // Past the dead process's locks; mostly past its back-off; and often into a day with a summary and a sweep.
    clock.advance([2 * MINUTE, 7 * HOUR, DAY, DAY][Math.floor(nextKill() * 4)]);
  }

  const last = harness.spawn([], sources);
  await last.ready;
  for (const wait of [DAY, DAY, 2 * HOUR, MINUTE]) {
    clock.advance(wait);
    await last.tick();
  }
  noteEnd(await last.stop(), 0);

  const verified = await harness.spawn(['verify']).ended;
  if (verified.status !== 0) faults.push(`verify failed: ${verified.out}${verified.err}`);

  const store = await harness.openStore();
  try {
    const shown = await auditSlack(slack, store);
    const records = (await Promise.all(sources.map(({ id }) => store.records.ofSource(id)))).flat();
    const notes = records.map(({ source, act }) => ({ source, note: 'note' in act ? act.note : null }));
    const loads = (await Promise.all(sources.map(({ id }) => store.loads.ofSource(id)))).flat();
    const sent = await auditEvents(
      store,
      sources.map(({ id }) => id),
      receiver.received,
    );
    faults.push(
      ...shown.faults,
      ...sent.faults,
      ...auditApprovals(records, sources),
      ...acknowledged.filter((note) => !notes.some((kept) => kept.note === note)).map((note) => `lost: ${note}`),
      ...notes
        .filter((one, n) => notes.findIndex(({ source, note }) => source === one.source && note === one.note) !== n)
        .map(({ note }) => `recorded twice: ${note}`),
    );
    return {
      kills: counters.kills,
      whileStarting: counters.whileStarting,
      loads: loads.filter(({ reason }) => reason === null).reduce((sum, { count }) => sum + count, 0),
      acknowledged: acknowledged.length,
      recorded: records.length,
      approvals: records.filter(({ act }) => act.kind === 'approve').length,
      acceptedByTwo: records.filter(({ act }) => act.kind === 'accept' && act.approval).length,
      messages: shown.messages,
      searches: slack.calls.filter(({ method }) => /^conversations\.(history|replies)$/.test(method)).length,
      open: shown.open,
      events: sent.events,
      eventsSentAgain: sent.repeats,
      faults,
    };
  } finally {
    await store.close();
  }
}
