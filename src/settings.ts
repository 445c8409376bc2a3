import { z } from 'zod';
import { CHANNEL_ID, personOrGroupSchema } from './core/slack-ids.js';
import { timeOfDaySchema } from './core/source.js';

function number(min: number, max: number): z.ZodType<number, string> {
  const message = `must be a number from ${min} to ${max}`;
  return z
    .string()
    .regex(/^\d+(\.\d+)?$/, message)
    .transform(Number)
    .pipe(z.number().min(min, message).max(max, message));
}

function url(protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> {
  return z.url({ protocol, error: `must be an address like ${example}` }).optional();
}

function list(entry: z.ZodString | z.ZodEmail): z.ZodType<string[], string> {
  return z
    .string()
    .transform((text) => text.split(/[\s,;]+/).filter(Boolean))
    .pipe(z.array(entry).min(1, 'must not be empty'));
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const token = z.string().regex(/^[\x21-\x7e]+$/, 'must be one word, without spaces');

/** Each setting by its name, with its form and default. `config.ts` makes sense of them together. */
export const settingsSchema = z.object({
  SLACK_BOT_TOKEN: token
    .refine((text) => !text.startsWith('xapp-'), 'must be the bot token (xoxb-…), not the app token')
    .optional(),
  SLACK_APP_TOKEN: token
    .refine((text) => !text.startsWith('xox'), 'must be the app-level token (xapp-…), not the bot token')
    .optional(),
  SLACK_SIGNING_SECRET: token.optional(),
  SLACK_CHANNEL: z
    .string()
    .regex(CHANNEL_ID, "must be the channel's id (C…), which is at the foot of its About tab")
    .optional(),
  SLACK_API_URL: url(/^https?$/, 'https://slack.com/api/'),
  SMALLPRINT_EDITORS: list(personOrGroupSchema).optional(),
  PORT: number(0, 65_535).refine(Number.isInteger, 'must be a whole number').default(3000),
  SMALLPRINT_DATA_DIR: z.string().default('./data'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be an address like postgres://user:password@host/database')
    .optional(),
  SMALLPRINT_TIME_ZONE: z.string().refine(isTimeZone, 'must be a time zone, such as Europe/Berlin').optional(),
  SMALLPRINT_SUMMARY_AT: timeOfDaySchema.default('08:00'),
  SMALLPRINT_API_TOKEN: token.optional(),
  SMALLPRINT_API_WRITE_TOKEN: token.optional(),
  SMALLPRINT_API_ADMIN_TOKEN: token.optional(),
  SMALLPRINT_WEBHOOK_URL: url(/^https?$/, 'https://portal.example.com/hooks/smallprint'),
  SMALLPRINT_WEBHOOK_SECRET: z
    .string()
    .regex(
      /^(whsec_)?[A-Za-z\d+/]{22,}={0,2}$/,
      'must be whsec_ and a key in base64, such as “openssl rand -base64 32” prints',
    )
    .optional(),
  SMALLPRINT_TIMESTAMP_URL: url(/^https?$/, 'http://timestamp.example.com'),
  SMTP_URL: url(/^smtps?$/, 'smtps://user:password@mail.example.com'),
  SMALLPRINT_MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]*\S@\S[^\r\n]*$/, 'must be an e-mail address')
    .optional(),
  SMALLPRINT_MAIL_TO: list(
    z.string().regex(/^[^@<>]+@[^@<>]+$/, 'must be e-mail addresses, with commas between'),
  ).optional(),
  SMALLPRINT_HEARTBEAT_URL: url(/^https?$/, 'https://uptime.example.com/ping/1234'),
  SMALLPRINT_RUN_BUDGET_S: number(1, 86_400).default(300),
  SMALLPRINT_REQUEST_TIMEOUT_S: number(0.1, 600).default(30),
  SMALLPRINT_HOST_GAP_MS: number(0, 3_600_000).default(1000),
  SMALLPRINT_MAX_BODY_MB: number(0.001, 100).default(20),
  SMALLPRINT_BROWSER: z.string().optional(),
  SMALLPRINT_RETENTION_DAYS: z
    .union(
      [z.literal('forever').transform(() => Infinity), number(0, 36_500)],
      'must be a number of days, or "forever"',
    )
    .default(90),
  SMALLPRINT_ARCHIVE_CAP_MB: number(0, 100_000_000).default(2048),
  SMALLPRINT_KEEP_DECIDED: z.stringbool('must be true or false').default(true),
});

export type Settings = z.output<typeof settingsSchema>;
