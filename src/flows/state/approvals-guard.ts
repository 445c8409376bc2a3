import { randomUUID } from 'node:crypto';
import type { SourceChanges } from '../../core/declared.js';
import { groupBy } from '../../core/lists.js';
import type { ResolvedSource } from '../../core/partner.js';
import type { Actor } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { approvalsOf, isSamePerson, type Lowering } from '../../core/review/approval.js';
import type { Review } from '../../core/review/state.js';
import type { SourceSpec } from '../../core/source.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { addressKey } from '../../core/url.js';
import { clip, nameOf } from '../../core/words.js';
import type { Queries } from '../../store/store.js';

/** Keeps one person in Slack or the API from lowering the number of approvals, by whatever edit. */
export class ApprovalsGuard {
  private readonly request: Lowering;
  private readonly held: SourceSpec[] = [];
  private readonly joined: { source: string; request: string }[] = [];
  private readonly waiting = new Map<string, Lowering | undefined>();
  private guardedPages: Set<string> | undefined;

  constructor(
    private readonly tx: Queries,
    actor: Actor,
    private readonly options: { partner: string | null; mayLower: boolean },
  ) {
    this.request = { id: randomUUID(), actor, partner: options.partner };
  }

  /** The spec that holds for now, and the request that waits if it is not the wanted one. */
  async check(before: Source, { spec: wanted, declared }: ResolvedSource): Promise<Pick<Source, 'spec' | 'lowering'>> {
    const granted = { spec: wanted, lowering: null };
    if (approvalsOf(wanted) === 2 || this.options.mayLower) return granted;
    const spec = { ...wanted, approvals: 2 as const };
    if (before.lowering) return { spec, lowering: before.lowering };
    const joins = before.revision === 0 || before.removedAt !== null || before.spec.partner !== wanted.partner;
    const inherited = joins && !('approvals' in declared) ? await this.waitingOn(wanted.partner) : null;
    if (inherited) {
      this.joined.push({ source: spec.id, request: inherited.id });
      return { spec, lowering: inherited };
    }
    if (this.request.actor.via === 'cli' || !(await this.neededTwo(before, wanted))) return granted;
    this.held.push(spec);
    return { spec, lowering: this.request };
  }

  /** Whether that is the request of this edit, and not one that a source took over with its partner. */
  isOwn(lowering: Lowering | null): boolean {
    return lowering === this.request;
  }

  /** One message in each channel, which names all that agreeing lowers. The sources must have been saved. */
  async askForSecondPerson(now: Instant): Promise<void> {
    const { id, actor } = this.request;
    const about = this.held.map((spec) => spec.id);
    for (const recipient of new Set(this.held.map(({ channel }) => channel))) {
      await this.tx.outbox.add(
        { topic: { kind: 'lowering', id, by: actor.name, sources: about }, recipient, about },
        now,
      );
    }
    for (const [request, joined] of groupBy(this.joined, (one) => one.request))
      await this.tx.outbox.addToLowering(
        request,
        joined.map(({ source }) => source),
        now,
      );
  }

  /** The partner says one approval already, but that does not hold yet. */
  private async waitingOn(partner: string | undefined): Promise<Lowering | undefined> {
    if (partner === undefined) return undefined;
    if (!this.waiting.has(partner)) {
      const requests = (await this.tx.partners.sources(partner)).flatMap(({ lowering }) => lowering ?? []);
      this.waiting.set(
        partner,
        requests.find((one) => one.partner === partner),
      );
    }
    return this.waiting.get(partner);
  }

  /** A page does not lose its second approver by being watched under another id. */
  private async neededTwo(before: Source, { url }: SourceSpec): Promise<boolean> {
    if (before.revision > 0 && approvalsOf(before.spec) === 2) return true;
    if (before.revision > 0 && before.spec.url === url) return false;
    this.guardedPages ??= new Set((await this.tx.sources.addressesWithTwoApprovals()).map(addressKey));
    return this.guardedPages.has(addressKey(url));
  }
}

/** An edit of what is read can make a change vanish, so that one person would have disposed of it. */
export function refuseHidingAChange({ spec, removedAt }: Source, { open, approval }: Review, actor: Actor): void {
  if (actor.via === 'cli' || !open?.reference || open.ruleOnly || approvalsOf(open) === 1) return;
  if (approval && !isSamePerson(approval.actor, actor)) return;
  throw new Refusal(
    'not_possible',
    `A change of ${clip(nameOf(spec), 100)} needs two people, and an edit of its rule or address could hide it. ${removedAt === null ? 'Have' : 'Add the source again as it was, and have'} somebody else accept it first.`,
  );
}

/** A count that the operator names on the command line holds even while somebody else's request waits. */
export function isOperatorsCount({ via }: Actor, changes: SourceChanges): boolean {
  return via === 'cli' && 'approvals' in changes;
}
