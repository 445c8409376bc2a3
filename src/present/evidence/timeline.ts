import { isReadable } from '../../core/applied/shown.js';
import type { Calendar } from '../../core/calendar.js';
import type { Publication } from '../../core/claim.js';
import { addresseeOf, deedInWords, loadInWords, noteOf, redirectInWords, REPLY_DEEDS } from '../../core/event-words.js';
import { isStockPage, type Load } from '../../core/load.js';
import type { Content, Markup } from '../../core/markup.js';
import type { Actor, ChainRecord } from '../../core/records.js';
import { compactRule } from '../../core/rule.js';
import { isPersonId } from '../../core/slack-ids.js';
import { isManual } from '../../core/source.js';
import type { SourceEdit } from '../../core/source-edit.js';
import { editInWords } from '../../core/source-words.js';
import type { Reply, Revision } from '../../core/stored.js';
import { type Instant, iso } from '../../core/time.js';
import { when } from '../../core/words.js';
import { type Evidence, packEntryKey } from '../../flows/views/evidence.js';
import type { HistoryEvent } from '../../flows/views/history.js';
import { caveatOn, partialCaveatOn } from '../applied.js';
import { publishedInWords } from '../published.js';
import { markup } from './html.js';
import type { Redlines } from './redlines.js';

/** Tells a source's events in order, one row of a table each. */
export class Timeline {
  private lastRead: { version: string; at: Instant; load: Load } | null = null;
  private wholeAt: Instant | undefined;
  private hasFailedSince = false;
  private hasShownWrongPage = false;
  private readonly revisions: Revision[];
  private readonly slackNames: Map<string, string>;

  constructor(
    private readonly file: Evidence,
    private readonly redlines: Redlines,
    private readonly calendar: Calendar,
  ) {
    this.revisions = file.events.flatMap((event) => (event.kind === 'revision' ? event.revision : []));
    this.slackNames = new Map(file.events.flatMap(peopleNamedIn));
  }

  *rows(): Generator<Markup> {
    const published = concerning(this.file.source.id, this.file.publications).map((publication) => ({
      kind: 'publication' as const,
      at: publication.at,
      publication,
    }));
    for (const event of [...this.file.events, ...published].sort((a, b) => a.at - b.at)) {
      const utc = iso(event.at).replace('T', ' ').slice(0, 19);
      const told = event.kind === 'publication' ? this.publication(event.publication) : this.event(event);
      yield markup`<tr><td class="when">${when(event.at, this.calendar)}<br><small>${utc} UTC</small></td><td>${told}</td></tr>\n`;
    }
  }

  private event(event: HistoryEvent): Content {
    switch (event.kind) {
      case 'revision':
        return revisionWithRule(event.revision);
      case 'edit':
        return markup`<bdi>${event.edit.actor.name}</bdi> ${editInWords(this.withOwnersNamed(event.edit))}.`;
      case 'loads':
        return [
          this.loads(event),
          isReadable(event.load) &&
            event.load.reason === 'part' &&
            ` Not all of it could be read. ${loadInWords(event.load)}`,
        ];
      case 'record':
        return this.record(event.record);
      case 'reply':
        return replyInWords(event.reply);
    }
  }

  private loads({ load, count, lastAt }: HistoryEvent & { kind: 'loads' }): Content {
    const again =
      count > 1 && ` The same in ${count.toLocaleString('en')} loads in a row, until ${when(lastAt, this.calendar)}.`;

    const wasInterrupted = this.hasFailedSince;
    this.hasFailedSince = !isReadable(load);
    if (!isReadable(load)) {
      this.hasShownWrongPage ||= load.version !== null;
      const failure =
        load.version === null
          ? `The page could not be read. ${loadInWords(load)}`
          : markup`The page showed ${this.text(load.version)}, which a person has rejected as the wrong page. That counts as a failed load.`;
      const isOfFirst = count > 1 && load.excerpt !== null && isStockPage(load);
      return [failure, again, isOfFirst && ' The first of them showed:', quoted(load.excerpt)];
    }

    const { version } = load;
    const rest = [redirectInWords(load), again];
    const before = this.lastRead;
    const { wholeAt } = this;
    this.lastRead = { version, at: lastAt, load };
    if (load.reason !== 'part') this.wholeAt = lastAt;
    if (!before)
      return markup`<b>The page was first read${this.hasShownWrongPage && ', wrong pages aside'}.</b> It showed ${this.text(version)}.${rest}`;
    if (before.version === version)
      return markup`The page ${wasInterrupted ? 'again' : 'still'} showed ${this.text(version)}.${rest}`;
    const caveat = partialCaveatOn(before.load, wholeAt, this.calendar) + caveatOn([before.load, load], this.revisions);
    return [
      caveat === ''
        ? markup`<b>The page showed another text:</b> ${this.text(version)}. The change fell between ${when(before.at, this.calendar)} and this load.`
        : markup`<b>Another text was read:</b> ${this.text(version)}. The one before was last read on ${when(before.at, this.calendar)}.${caveat}`,
      this.redlines.linkTo(before.version, version),
      rest,
    ];
  }

  private record({ seq, actor, act, hash }: ChainRecord): Content {
    const undo = this.file.records.find((other) => other.act.kind === 'undo' && other.act.of === seq);
    const deed = act.kind === 'undo' ? `undid the decision of record ${act.of}` : deedInWords(act);
    const about =
      act.kind === 'check'
        ? act.attachment &&
          markup` They typed in or attached what they saw, which Smallprint did not fetch: ${this.attachment(seq, act.attachment.name)}.`
        : act.key === null
          ? [markup` This concerns ${this.text(act.version)}.`, this.redlines.linkTo(act.reference, act.version)]
          : markup` This concerns the item <bdi>${act.key}</bdi>.`;
    return [
      markup`<b><bdi>${actor.name}</bdi> ${deed}${act.kind === 'escalate' && ` to ${addresseeOf(act, (id) => this.person(id))}`}.</b>${about}`,
      act.kind === 'check' &&
        act.stillRight?.map(({ claim, quote }) => markup`<br>Still right in ${claim}:${quoted(quote)}`),
      undo && markup` <b>Undone on ${when(undo.at, this.calendar)}.</b>`,
      this.file.voidApprovals.includes(seq) && markup` <b>This approval no longer counts.</b>`,
      quoted(noteOf(act)) || markup`<br>`,
      markup`<small>Record ${seq}, ${identityOf(actor)}.<br><code>${hash}</code></small>`,
    ];
  }

  private publication(publication: Publication): Content {
    const { claim, actor, sources } = publication;
    const who = markup`<bdi>${actor.name}</bdi>`;
    if (sources.length === 0) return markup`${who} removed our claim ${claim}.`;
    return sources.includes(this.file.source.id)
      ? markup`<b>What we publish</b> as ${claim}, as ${who} recorded it: ${publishedInWords(publication)}.`
      : markup`${who} recorded that our claim ${claim} rests on other sources only.`;
  }

  private withOwnersNamed(edit: SourceEdit): SourceEdit {
    const named = (id: unknown): unknown => (typeof id === 'string' ? this.person(id) : id);
    const changes = edit.changes.map((one) =>
      one.key === 'owner' ? { ...one, from: named(one.from), to: named(one.to) } : one,
    );
    return { ...edit, changes };
  }

  /** Only Slack's id of an owner or a deputy is stored. Their name is known if they have acted on the source, or were asked to. */
  private person(id: string): string {
    const name = this.slackNames.get(id);
    if (name !== undefined) return `${name} (${id})`;
    return isPersonId(id) ? `the Slack user ${id}` : id;
  }

  private text(fingerprint: string): Content {
    const number = this.file.exhibits.get(fingerprint)?.number;
    return number === undefined
      ? markup`<code>${fingerprint}</code>`
      : markup`<a href="#text-${number}">text ${number}</a>`;
  }

  private attachment(seq: number, name: string): Content {
    return markup`<bdi>${name}</bdi> (${linkToCopy(this.file, packEntryKey('attachment', seq))})`;
  }
}

export function linkToCopy({ included, damaged }: Evidence, place: string): Content {
  const name = included.get(place);
  if (name !== undefined) return markup`<a href="${name}">${name}</a>`;
  return damaged.has(place) ? markup`<b>the stored copy is damaged</b>` : 'no longer kept';
}

/** Those by which a claim rests on the source, or ceases to. */
function concerning(source: string, publications: Publication[]): Publication[] {
  const resting = new Set<string>();
  return publications.filter(({ claim, sources }) =>
    sources.includes(source) ? resting.add(claim) : resting.delete(claim),
  );
}

function peopleNamedIn(event: HistoryEvent): [id: string, name: string][] {
  const actor = actorOf(event);
  const act = event.kind === 'record' ? event.record.act : undefined;
  const people = [
    actor?.via === 'slack' ? [actor.user, actor.name] : [],
    ...(act?.kind === 'escalate'
      ? [
          [act.to, act.toName],
          [act.deputy, act.deputyName],
        ]
      : []),
  ];
  return people.flatMap(([id, name]) => (id && name ? [[id, name]] : []));
}

function actorOf(event: HistoryEvent): Actor | undefined {
  if (event.kind === 'record') return event.record.actor;
  if (event.kind === 'revision') return event.revision.actor;
  if (event.kind === 'edit') return event.edit.actor;
  return event.kind === 'reply' ? event.reply.actor : undefined;
}

function revisionWithRule({ actor, revision, url, rule }: Revision): Content {
  const keys = compactRule(rule);
  const deed = revision === 1 ? 'began to watch' : 'changed the address or the way of reading it. From now on:';
  return markup`<bdi>${actor.name}</bdi> ${deed} ${url}${isManual({ rule }) && ', by hand only: it is not loaded'}${Object.keys(keys).length > 0 && markup`<br><small>Rule: <code>${JSON.stringify(keys)}</code></small>`}`;
}

function replyInWords({ actor, event, text }: Reply): Content {
  return markup`<bdi>${actor.name}</bdi> ${REPLY_DEEDS[event]} in the discussion on Slack.${quoted(text)}`;
}

function identityOf(actor: Actor): string {
  if (actor.via === 'slack') return `made in Slack by the user ${actor.user} of the workspace ${actor.team}`;
  return actor.via === 'cli' ? `made on the command line by the system user ${actor.user}` : 'made through the API';
}

function quoted(text: string | null): Content {
  return text !== null && text !== '' && markup`<blockquote>${text}</blockquote>`;
}
