import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { setClaim } from '../../src/flows/claims.js';
import { decide } from '../../src/flows/decide.js';
import { addSource, editSource } from '../../src/flows/sources.js';
import { buttonsOf, people } from '../../src/sandbox/slack/index.js';
import { checkByHand } from '../standing/support.js';
import { findChromium, lacksChromium } from '../support/browser.js';
import { expectMessagesCurrent } from '../support/messages.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';
import { BREAKAGES, KINDS, newPrice, Offer } from './truth.js';

/** Others with SEEDS=3,4,5. With TRANSCRIPT=FILE, the channel is written there as it reads at the end. */
const SEEDS = (process.env.SEEDS ?? '1,2').split(',').map(Number);
const SOURCES = 80;
const PARTNERS = ['acme', 'bolt', 'cask', 'dune', 'echo', 'fern', 'gale', 'halo'];
// One of these is enough, since each load of it takes a second.
const LAST = lacksChromium('the month’s page that needs a browser') ? 'text' : 'rendered';
const TWO_APPROVERS = 'halo';
const MIX = [
  ...Object.keys(KINDS).filter((kind) => kind !== 'rendered'),
  'text',
  'text',
  'text',
  'auto',
  'auto',
  'documents',
  'documents',
];
const SLACK_DOWN = [9, 10];
const BOT_DOWN = [19, 20, 21];

class Month {
  readonly offers: Offer[];
  /** By source: the price that our own page states, and the claim's last day. */
  readonly published = new Map<Offer, { price: number; until: string | null }>();
  readonly editors;
  /** Sources that were edited, or whose document moved, since their last load. Either may bring a card of its own. */
  readonly stirred = new Set<Offer>();
  private readonly dice: Iterator<number>;

  constructor(
    readonly world: World,
    seed: number,
  ) {
    this.dice = fc.sample(fc.nat(), { seed, numRuns: 5000, unbiased: true }).values();
    this.editors = [world.ada, world.ben, world.slack.as(world.slack.addPerson('Cleo Sample'))];
    this.offers = Array.from(
      { length: SOURCES },
      (_, n) =>
        new Offer(
          `offer-${n}`,
          (n === SOURCES - 1 ? LAST : MIX[n % MIX.length]) as never,
          PARTNERS[Math.floor(n / 10)],
          world.site,
        ),
    );
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.dice.next().value % items.length];
  }

  async begin() {
    const { world } = this;
    for (const [n, partner] of PARTNERS.entries()) {
      world.site.serve(world.site.url('/', `${partner}.sites.example`), terms('Welcome. See all our offers.'));
      await world.cli('partner', 'set', partner, '--owner', this.editors[n % 3].id, '--review-days', '7');
    }
    for (const [n, offer] of this.offers.entries()) {
      const { id, kind, partner, price } = offer;
      await addSource(world.context, { id, partner, url: offer.publish(), rule: KINDS[kind].rule }, TESTER);
      if (kind !== 'text' && kind !== 'documents') continue;
      const ours = { price, until: n % 3 === 0 ? `2026-03-${10 + (n % 15)}` : null };
      this.published.set(offer, ours);
      const page = world.site.serve(`https://www.portal.example/${id}`, (_request, response) =>
        response.setHeader('content-type', 'text/html; charset=utf-8').end(terms(`Our tip: only €${ours.price}.`)),
      );
      await setClaim(world.context, { id: `${id}-tip`, sources: [id], page, until: ours.until }, TESTER);
    }
    await world.tick();
    for (const card of world.slack.messages().filter(({ text }) => /first version|new item/.test(text))) {
      await world.ada.click(card, 'Accept');
      await world.ada.submit(card.text.includes('new item') ? { impact: 'No impact', Note: 'Known.' } : {});
    }
    for (const offer of this.offers) {
      offer.accepted = offer.read;
      if (offer.kind === 'manual') await this.check(offer);
    }
    await world.cli('partner', 'set', TWO_APPROVERS, '--approvals', '2');
  }

  /** What the partners do overnight. */
  partnersAct() {
    const loaded = this.offers.filter(({ kind }) => kind !== 'manual');
    const withDocument = loaded.filter(({ kind }) => kind === 'documents');
    const acts = [
      () => (this.pick(loaded).price = newPrice()),
      () => (this.pick([...this.published.keys()]).price = newPrice()),
      () => (this.pick(withDocument).fee = newPrice()),
      (offer = this.pick(withDocument)) => (offer.moveDocument(), this.stirred.add(offer)),
      (offer = this.pick(withDocument)) => (offer.documentBroken = true),
      (offer = this.pick(loaded)) => (offer.broken = this.pick(Object.keys(BREAKAGES)) as never),
      (offer = this.pick(loaded.filter(({ differs }) => differs))) => {
        if (offer && offer.kind !== 'index') offer.price = offer.accepted!.price!;
      },
    ];
    for (const offer of loaded) if (this.pick([0, 1, 2]) === 0) [offer.broken, offer.documentBroken] = [null, false];
    for (let n = 0; n < 4; n++) this.pick(acts)();
  }

  /** A working day, on which not everything gets done. */
  async editorsAct() {
    const { world } = this;
    for (const offer of this.offers.filter(({ ended }) => !ended)) {
      if (this.pick([0, 1]) === 0) continue;
      const status = await world.status(offer.id);
      const ours = this.published.get(offer);
      if (status.candidate || status.keys?.length) await this.accept(offer);
      else if (ours && ours.price !== offer.accepted!.price) {
        ours.price = offer.accepted!.price!;
        await this.check(offer, { result: 'updated' });
      } else if (offer.unread && offer.broken === 'screen') await this.check(offer);
      else if (offer.unread && offer.broken === 'gone' && this.pick([0, 1]) === 0) {
        offer.ended = true;
        await checkByHand(world, offer.id, { result: 'differs', pause: true });
      } else if (offer.unread && offer.broken === 'front') {
        [offer.broken, offer.checked] = [null, false];
        await this.edit(offer, { url: offer.publish() });
      }
    }
    if (this.pick([0, 1, 2]) === 0)
      await this.edit(this.pick(this.offers.filter(({ kind }) => kind === 'auto')), {
        rule: { dropLines: ['^Subscribe'] },
      });
  }

  private async accept(offer: Offer) {
    const { world } = this;
    const ours = this.published.get(offer);
    const update = ours !== undefined && ours.price !== offer.read.price;
    const first = this.pick([0, 1, 2]);
    const editors = [first, (first + 1) % 3]
      .slice(0, offer.partner === TWO_APPROVERS ? 2 : 1)
      .map((n) => this.editors[n]);
    for (const [n, editor] of editors.entries()) {
      if (n > 0) await this.expectStandingsTrue(`${offer.id} has one approval`);
      const card = this.openCards().find((message) => message.text.startsWith(`${offer.id} changed`));
      if (card) {
        await editor.click(card, 'Accept');
        await editor.submit(update ? { impact: 'must be updated' } : { impact: 'No impact', Note: 'Not ours.' });
      } else {
        const intent = update ? ({ kind: 'accept', impact: 'update' } as const) : NO_IMPACT;
        const status = await world.status(offer.id);
        for (const { pin } of status.keys ?? [status])
          await decide(world.context, offer.id, pin, { intent, actor: { ...TESTER, name: editor.id } });
      }
      await world.bot.deliver();
    }
    offer.accepted = offer.read;
  }

  private async check(offer: Offer, request = {}) {
    offer.checked = true;
    await checkByHand(this.world, offer.id, request);
  }

  private async edit(offer: Offer, changes) {
    this.stirred.add(offer);
    await editSource(this.world.context, offer.id, changes, TESTER);
  }

  openCards() {
    return this.world.slack
      .messages()
      .filter((message) => buttonsOf(message).some((label) => label.startsWith('Accept')));
  }

  /** Nothing is confirmed that differs, was never read, or has ended. */
  async expectStandingsTrue(label: string) {
    const { cli, context, clock } = this.world;
    const sources = new Map((await cli('status', '--json')).rows.map((row) => [row.source, row]));
    const claims = new Map((await cli('claim', 'list', '--json')).rows.map((row) => [row.sources[0], row]));
    for (const offer of this.offers) {
      const [{ standing, reason }, claim] = [sources.get(offer.id), claims.get(offer.id)];
      const sound = !offer.differs && !offer.ended && (!offer.unread || (offer.checked && reason === 'manual_check'));
      if (!sound) expect([standing, claim?.standing], `${label}, ${offer.id}`).not.toContain('confirmed');

      const ours = this.published.get(offer);
      if (ours && ours.price !== offer.accepted!.price)
        expect(claim.standing, `${label}, ${offer.id}`).not.toBe('confirmed');
      if (ours?.until && ours.until < context.calendar.day(clock.now())) expect(claim.listed, label).toBe(false);
    }
    return [...sources.values()].filter(({ standing }) => standing === 'confirmed').length;
  }

  /** Every change that was read and awaits a decision is on exactly one card. */
  expectChangesTold(label: string) {
    const cards = this.openCards().map((card) => this.world.slack.textOf(card));
    for (const { id, kind, read, accepted } of this.offers.filter(({ differs }) => differs)) {
      const figures = [read.price, read.fee].filter((figure) => ![accepted!.price, accepted!.fee].includes(figure));
      for (const sought of kind === 'bytes' ? [`${id} changed`] : figures.map((figure) => `€${figure}`))
        expect(
          cards.filter((text) => text.includes(sought)),
          `${label}, ${id}: ${sought}`,
        ).toHaveLength(1);
    }
  }

  /** Lets time pass, and holds that only what was read differently brings a candidate. */
  async pass(ms: number, label: string) {
    const { world } = this;
    const candidates = async () =>
      new Map((await world.cli('status', '--json')).rows.map(({ source, candidate }) => [source, candidate]));
    const [before, read] = [await candidates(), this.offers.map((offer) => offer.read)];
    await world.pass(ms);
    const after = await candidates();
    for (const [n, offer] of this.offers.entries()) {
      const readAnew = offer.read !== read[n];
      const excused = readAnew && (JSON.stringify(offer.read) !== JSON.stringify(read[n]) || this.stirred.has(offer));
      if (!excused) expect(after.get(offer.id), `${label}, ${offer.id}`).toBe(before.get(offer.id));
      if (readAnew && !offer.unread) this.stirred.delete(offer);
    }
  }
}

test.each(SEEDS)('a team’s month holds nothing untrue (seed %i)', { timeout: 900_000 }, async (seed) => {
  const world = await startWorld({ settings: { SMALLPRINT_BROWSER: findChromium() ?? 'none' } });
  const { slack, clock } = world;
  const month = new Month(world, seed);
  await month.begin();
  const changeCards = () => slack.messages().filter(({ text }) => /^offer-\d+ changed/.test(text));

  for (let day = 1; day <= 30; day++) {
    const label = `day ${day}`;
    month.partnersAct();
    if (day === BOT_DOWN[0]) await world.stop();
    if (day === BOT_DOWN.at(-1)! + 1) await world.start();
    if (BOT_DOWN.includes(day)) {
      clock.advance(DAY);
      continue;
    }
    if (SLACK_DOWN.includes(day)) slack.down();
    else slack.up();

    await month.pass(DAY - HOUR - 10 * MINUTE, label);
    await month.pass(HOUR, label);
    const confirmed = await month.expectStandingsTrue(label);
    expect(confirmed, label).toBeGreaterThan(SOURCES / 3);
    const isWorkingDay = world.context.calendar.weekday(clock.now()) % 6 !== 0;
    if (!SLACK_DOWN.includes(day)) month.expectChangesTold(label);
    if (!SLACK_DOWN.includes(day) && isWorkingDay) await month.editorsAct();

    await month.pass(10 * MINUTE, label);
    await month.expectStandingsTrue(`${label}, after work`);
    if (!SLACK_DOWN.includes(day)) await expectMessagesCurrent(world, label);
  }

  const headlines = changeCards()
    .map(({ text }) => text)
    .filter((text) => text.includes('→'));
  expect(headlines.length).toBeGreaterThan(15);
  expect((await world.cli('verify')).status).toBe(0);
  if (process.env.TRANSCRIPT) {
    const all = [
      ...slack.messages().flatMap((card) => [card, ...slack.thread(card)]),
      ...slack.directMessages(people.ada),
    ];
    writeFileSync(
      process.env.TRANSCRIPT,
      all.map((message) => `${message.thread_ts ? '  ↳ ' : '\n--- '}${slack.textOf(message)}`).join('\n'),
    );
  }
});
