import { inChargeOf } from '../../core/absence.js';
import { intervalOf } from '../../core/interval.js';
import { distinct } from '../../core/lists.js';
import type { Group } from '../../core/review/groups.js';
import type { Candidate } from '../../core/review/state.js';
import { DAY, HOUR, type Instant, MINUTE } from '../../core/time.js';
import type { Draft } from '../../store/queries/outbox.js';
import type { Queries } from '../../store/store.js';
import { candidateNews, type SourceState } from './source-state.js';

/** A card that others may join waits for the end of its run, but no longer than this. */
const LONGEST_HOLD = MINUTE;

interface SharedCard {
  card: number;
  members: number;
  posted: boolean;
  createdAt: Instant;
}

/** Stores the candidates of one transaction, each with the card that shows it, and queues what Slack must hear. */
export class CardPlacer {
  private readonly cardOf = new Map<string, number>();
  private readonly shared = new Map<string, SharedCard>();
  private readonly created = new Set<number>();
  private readonly drafts: Draft[] = [];

  constructor(
    private readonly tx: Queries,
    private readonly now: Instant,
  ) {}

  async place(states: SourceState[]): Promise<void> {
    const { tx, now, cardOf } = this;
    const concerned = states.flatMap(({ touched, outdated, announcements }) => [
      ...touched.keys(),
      ...outdated,
      ...announcements.map(({ candidate }) => candidate.id),
    ]);
    for (const { id, card } of await tx.candidates.byIds(concerned)) cardOf.set(id, card);
    const known = new Set(cardOf.keys());
    for (const state of states) await this.announce(state);

    const touched = states.flatMap((state) => [...state.touched.values()]);
    await tx.candidates.save(touched.map((candidate) => ({ ...candidate, card: this.card(candidate) })));
    await tx.outbox.link(
      states.flatMap(({ source, touched }) =>
        distinct([...touched.values()].map((candidate) => this.card(candidate))).map((message) => ({
          message,
          source: source.id,
        })),
      ),
    );
    await tx.outbox.addAll(this.drafts, now);
    const isOld = (card: number): boolean => !this.created.has(card);
    const redrawn = distinct(cardOf.values()).filter(isOld);
    // After an undo, a closed card may name a successor that is stored only now.
    for (const card of distinct([...cardOf].map(([id, on]) => (known.has(id) ? null : on))).filter(isOld))
      redrawn.push(...(await tx.candidates.cardsLeadingTo(card)));
    await tx.outbox.redraw(distinct(redrawn), now);
  }

  private async announce(state: SourceState): Promise<void> {
    const { spec } = state.source;
    const about = [spec.id];
    for (const announcement of state.announcements) {
      const { candidate } = announcement;
      const thread = (): Pick<Draft, 'parent' | 'recipient'> => ({
        parent: this.card(candidate),
        recipient: spec.channel,
      });
      if (announcement.kind === 'returned') {
        const card = this.card(candidate);
        const alerted = this.drafts.some(({ parent, topic }) => parent === card && topic.kind === 'returned');
        if (!alerted) this.drafts.push({ ...thread(), about, topic: { kind: 'returned', candidate: candidate.id } });
        continue;
      }
      if (announcement.kind === 'lasted') {
        // Once a day at most, for a counter that moves more slowly than it is loaded.
        const key = `lasted-${this.card(candidate)}-${Math.floor(this.now / DAY)}`;
        this.drafts.push({ ...thread(), about, key, topic: { kind: 'lasted', candidate: candidate.id } });
        continue;
      }

      const was = this.cardOf.get(candidate.id);
      const tookOver = announcement.kind === 'same_card' && (await this.takeOver(candidate, announcement.from));
      if (was === undefined && !tookOver)
        this.cardOf.set(candidate.id, await this.cardFor(state, candidate, announcement.group));
      if (was === this.card(candidate)) continue;

      const key = state.changedSubjects.get(candidate.subject)?.key ?? null;
      if (was === undefined) state.news.push(candidateNews(candidate, key));
      // A page that changes every few minutes would bury its thread, so its files wait to see if the version lasts.
      const wait = tookOver && intervalOf(spec) < HOUR ? HOUR : 0;
      // What only our own reading moved needs no files: “Show all” has it.
      if (key === null && !candidate.ruleOnly)
        this.drafts.push({
          ...thread(),
          key: `files-${this.card(candidate)}-${candidate.id}`,
          topic: { kind: 'files', candidate: candidate.id },
          notBefore: this.now + wait,
        });
    }
  }

  /** A shared card cannot be taken over, since it says that its members are alike. */
  private async takeOver(candidate: Candidate, from: Candidate): Promise<boolean> {
    const card = this.card(from);
    const joinedJustNow = [...this.shared.values()].some((shared) => shared.card === card);
    if (joinedJustNow || (await this.tx.candidates.onCard(card)).length > 1) return false;
    await this.tx.outbox.closeGroup(card);
    this.cardOf.set(candidate.id, card);
    return true;
  }

  private async cardFor({ source }: SourceState, candidate: Candidate, group: Group | null): Promise<number> {
    const { spec } = source;
    if (group === null) return this.create({ recipient: spec.channel });

    const name = `${group.name}:${spec.channel ?? ''}`;
    const open = this.shared.get(name) ?? (await this.tx.candidates.openCardOf(name, this.now - (group.lingers ?? 0)));
    const shared =
      open && open.members < group.room
        ? open
        : {
            card: await this.create({ recipient: spec.channel, group: name, notBefore: this.now + LONGEST_HOLD }),
            members: 0,
            posted: false,
            createdAt: this.now,
          };
    this.shared.set(name, { ...shared, members: shared.members + 1 });
    // Editing a card notifies nobody, and an old one is far up the channel. One reply a day for each owner says so.
    const days = Math.floor((this.now - shared.createdAt) / DAY);
    if (shared.posted) {
      const topic = { kind: 'joined', candidate: candidate.id, broadcast: days > 0 } as const;
      this.drafts.push({
        topic,
        about: [spec.id],
        parent: shared.card,
        recipient: spec.channel,
        key: `joined-${shared.card}-${inChargeOf(source) ?? ''}-${days}`,
      });
    }
    return shared.card;
  }

  private async create(draft: Omit<Draft, 'topic'>): Promise<number> {
    const card = await this.tx.outbox.add({ ...draft, topic: { kind: 'card' } }, this.now);
    this.created.add(card);
    return card;
  }

  private card({ id }: Candidate): number {
    const card = this.cardOf.get(id);
    if (card === undefined) throw new Error(`The candidate ${id} was never announced.`);
    return card;
  }
}
