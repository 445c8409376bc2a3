import type { Transporter } from 'nodemailer';
import { z } from 'zod';
import { causeOf } from '../core/errors.js';
import type { DeliveryResult } from '../core/outbox.js';
import { Refusal } from '../core/refusal.js';
import { DAY, SECOND } from '../core/time.js';
import type { Context } from '../flows/context.js';
import type { Outgoing, Sender } from '../flows/deliver.js';
import { letterOf } from './compose.js';

const CONNECT_TIMEOUT = 10 * SECOND;
const SILENCE_TIMEOUT = 30 * SECOND;
/** A mail that the server refuses for good may owe that to a setting. This leaves a weekend to mend it. */
const REFUSED_FOR = 3 * DAY;

export interface MailSettings {
  url: string;
  from: string;
  to: string[];
}

const failureSchema = z.object({ code: z.string().optional(), responseCode: z.number().optional() }).catch({});
const receiptSchema = z.object({
  rejectedErrors: z.array(z.object({ recipient: z.string(), responseCode: z.number().default(0) })).default([]),
});

/** Connects and logs in, and sends nothing. Refuses with the cause if that fails. */
export async function verifyMail(settings: MailSettings): Promise<void> {
  const transport = await transportFor(settings);
  await transport.verify().catch((error: unknown) => {
    throw new Refusal('not_possible', `${failureInWords(error)} The cause: ${causeOf(error)}`);
  });
}

/** Sends summaries by e-mail. */
export class MailSender implements Sender {
  /** By message, the recipients whom the server put off while it took the others. */
  private readonly putOff = new Map<string, string[]>();

  constructor(
    private readonly context: Context,
    private readonly settings: MailSettings,
  ) {}

  async deliver({ message: { key, createdAt }, view }: Outgoing): Promise<DeliveryResult> {
    const { calendar, clock, log } = this.context;
    const { from, to } = this.settings;
    if (view?.kind !== 'summary') return { result: 'delivered' };
    const { summary } = view;

    const mail = {
      ...letterOf(summary, calendar),
      from,
      to,
      envelope: { from, to: this.putOff.get(key) ?? to },
      date: new Date(summary.at),
      // Nobody can look in a mailbox after a doubtful send. With the same id, the mailbox can drop a second copy.
      messageId: `<${key}@${/@([\w.-]+)[^@]*$/.exec(from)?.[1] ?? 'smallprint.invalid'}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    };
    const transport = await transportFor(this.settings);
    try {
      return this.settle(key, receiptSchema.parse(await transport.sendMail(mail)));
    } catch (error) {
      const { code, responseCode = 0 } = failureSchema.parse(error);
      // Others have the mail already, so these refusals count as they would have in the first attempt.
      const refusals = receiptSchema.safeParse(error).data;
      if (this.putOff.has(key) && refusals?.rejectedErrors.length) return this.settle(key, refusals);

      if (code === 'EMESSAGE' && responseCode >= 500 && clock.now() - createdAt >= REFUSED_FOR) {
        log.error({ err: error }, 'The mail server keeps refusing a summary, which is given up');
        this.putOff.delete(key);
        return { result: 'delivered', remark: failureInWords(error) };
      }
      log.warn({ err: error }, 'The summary could not be mailed');
      return { result: 'later', error: failureInWords(error), doubtful: false, holds: 'message' };
    }
  }

  private settle(key: string, { rejectedErrors }: z.output<typeof receiptSchema>): DeliveryResult {
    for (const refusal of rejectedErrors) this.context.log.warn(refusal, 'The mail server did not take a recipient');
    const putOff = rejectedErrors.filter(({ responseCode }) => responseCode < 500).map(({ recipient }) => recipient);
    if (putOff.length > 0) {
      this.putOff.set(key, putOff);
      return { result: 'later', error: 'The mail server puts off a recipient.', doubtful: false, holds: 'message' };
    }
    this.putOff.delete(key);
    return { result: 'delivered' };
  }
}

async function transportFor({ url }: MailSettings): Promise<Transporter> {
  const { createTransport } = await import('nodemailer');
  return createTransport({
    url,
    dnsTimeout: CONNECT_TIMEOUT,
    connectionTimeout: CONNECT_TIMEOUT,
    greetingTimeout: CONNECT_TIMEOUT,
    socketTimeout: SILENCE_TIMEOUT,
  });
}

/** Without the server's own words, which may quote an address: the health check shows this to anybody. */
function failureInWords(error: unknown): string {
  const { code, responseCode } = failureSchema.parse(error);
  const status = responseCode === undefined ? '' : ` (${responseCode})`;
  if (responseCode !== undefined && responseCode < 500) return `The mail server asks us to try later${status}.`;
  if (code === 'EAUTH') return `The mail server refuses the login${status}. Check SMTP_URL.`;
  if (code === 'EENVELOPE')
    return `The mail server refuses an address${status}. Check SMALLPRINT_MAIL_FROM and SMALLPRINT_MAIL_TO.`;
  return responseCode === undefined
    ? 'The mail server cannot be reached, or not securely. Check SMTP_URL.'
    : `The mail server does not take the mail${status}.`;
}
