import type { AcceptedSpan } from '../../core/applied/accepted.js';
import { acceptedAtEnd, type Applied } from '../../core/applied/applied.js';
import { recordJson } from '../../core/events.js';
import type { Load } from '../../core/load.js';
import type { Streak } from '../../core/streaks.js';
import { iso } from '../../core/time.js';
import { appliedOn, appliedToClaim, type NumberedText, textsThatApplied } from '../../flows/views/on.js';
import { appliedInWords, type AppliedText } from '../../present/applied.js';
import type { Session } from '../session.js';

export async function on(session: Session, id: string, date: string, flags: { claim?: boolean }): Promise<void> {
  await session.withContext(async (context) => {
    for (const applied of flags.claim
      ? await appliedToClaim(context, id, date)
      : [await appliedOn(context, id, date)]) {
      const texts = await textsThatApplied(context, applied);
      session.output.row(jsonOf(applied, texts), asText(appliedInWords(applied, context.calendar), texts));
    }
  });
}

function asText({ title, answers }: AppliedText, texts: NumberedText[]): string {
  return [
    title,
    ...answers.map((answer) =>
      [answer.title, ...answer.lines.map((line) => `  ${line.replace(/\s+/g, ' ')}`)].join('\n'),
    ),
    ...texts.map(
      ({ ours, number, fingerprint, text }) =>
        `${ours ? 'Our text' : 'Text'} ${number} [${fingerprint}]\n${text.replace(/^/gm, '  > ')}`,
    ),
  ].join('\n\n');
}

function jsonOf(applied: Applied, texts: NumberedText[]): object {
  const { source, period, shown, index, check, versions } = applied;
  const version = (fingerprint: string | null): object => ({
    fingerprint,
    kept: versions.get(fingerprint ?? '')?.kept ?? false,
  });
  const text = (fingerprint: string | null): string | null =>
    texts.find((each) => each.fingerprint === fingerprint)?.text ?? null;
  const acceptance = ({ record, since, until, undoneAt, variants }: AcceptedSpan): object => ({
    ...(record.act.key === null ? { ...version(record.act.version), variants } : { key: record.act.key }),
    by: record.actor.name,
    seq: record.seq,
    since: iso(since),
    until: iso(until),
    undoneAt: iso(undoneAt),
  });
  const [lastRead, reference] = [shown.before?.version ?? null, acceptedAtEnd(applied)];

  return {
    source: source.id,
    claim: applied.claim,
    from: iso(period.from),
    to: iso(period.to),
    showed: {
      ...version(lastRead),
      steady: shown.steady,
      before: loadJson(shown.before),
      after: loadJson(shown.after),
      versions: shown.spells.map((spell) => ({ ...version(spell.version), ...streakJson(spell) })),
      failures: shown.failures.map((streak) => ({
        reason: streak.last.reason,
        message: streak.last.message,
        ...streakJson(streak),
      })),
      text: text(lastRead),
    },
    accepted: reference && { ...acceptance(reference), text: text(reference.record.act.version) },
    acceptedEarlier: applied.accepted.filter((each) => each !== reference).map(acceptance),
    index: index && { listed: index.listed, acknowledged: index.acknowledged.map(acceptance) },
    published: applied.published.map(({ claim, said, texts: ours, actor, since, until }) => ({
      claim,
      values: said.values,
      name: said.name,
      page: said.page,
      lastDay: said.until,
      texts: ours.map(({ textHash, firstSeenAt, lastSeenAt }) => ({
        fingerprint: textHash,
        firstAt: iso(firstSeenAt),
        lastAt: iso(lastSeenAt),
        text: text(textHash),
      })),
      by: actor.name,
      since: iso(since),
      until: iso(until),
    })),
    lastCheck: check && recordJson(check),
  };
}

function loadJson(load: Load | null): object | null {
  return load && { at: iso(load.at), fingerprint: load.version };
}

function streakJson({ first, last, count }: Streak): object {
  return { firstAt: iso(first.at), lastAt: iso(last.at), loads: count };
}
