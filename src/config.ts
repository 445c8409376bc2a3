import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { Refusal } from './core/refusal.js';
import { timeOfDaySchema } from './core/source.js';
import { SECOND } from './core/time.js';
import { validate } from './core/validate.js';
import type { Policy } from './flows/context.js';

export type Environment = Record<string, string | undefined>;

const MB = 2 ** 20;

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

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const token = z.string().regex(/^[\x21-\x7e]+$/, 'must be one word, without spaces');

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
    .regex(/^[CG][A-Z0-9]{2,20}$/, "must be the channel's id (C…), which is at the foot of its About tab")
    .optional(),
  SLACK_API_URL: url(/^https?$/, 'https://slack.com/api/'),
  SMALLPRINT_EDITORS: list(
    z.string().regex(/^[UWS][A-Z0-9]{2,20}$/, 'must be the Slack id of a person (U…) or group (S…)'),
  ).optional(),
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
  SMALLPRINT_RETENTION_DAYS: z
    .union(
      [z.literal('forever').transform(() => Infinity), number(0, 36_500)],
      'must be a number of days, or "forever"',
    )
    .default(90),
  SMALLPRINT_ARCHIVE_CAP_MB: number(0, 100_000_000).default(2048),
  SMALLPRINT_KEEP_DECIDED: z.stringbool('must be true or false').default(true),
});

type Settings = z.output<typeof settingsSchema>;

export interface Config {
  slack: {
    botToken: string;
    channel: string;
    transport: { appToken: string } | { signingSecret: string };
    apiUrl: string | undefined;
    editors: string[] | undefined;
  } | null;
  mail: { url: string; from: string; to: string[] } | null;
  heartbeatUrl: string | undefined;
  port: number;
  apiTokens: { read: string | undefined; write: string | undefined };
  dataFolder: string;
  databaseUrl: string | undefined;
  timeZone: string;
  hostGapMs: number;
  maxBodyBytes: number;
  policy: Policy;
  /** What must never reach a log. */
  secrets: string[];
  /** Names that look like ours and are not: most likely typing mistakes. */
  unknownSettings: string[];
}

/** The process's environment over the `.env` file of the working folder. Nothing else reads either. */
export async function readEnvironment(): Promise<Environment> {
  let file: Buffer;
  try {
    file = readFileSync('.env');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EISDIR') return process.env;
    throw new Refusal('invalid', `Cannot read .env: ${message}`);
  }
  const { decodeTextFile } = await import('./read/files/text-file.js');
  return { ...parseEnv(decodeTextFile(file).replace(/\r\n?/g, '\n')), ...process.env };
}

export function configFrom(environment: Environment): Config {
  const given = Object.entries(environment).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()] as const] : [],
  );
  const settings = validate(settingsSchema, Object.fromEntries(given));
  const mail = mailOf(settings);
  if (settings.SMALLPRINT_API_TOKEN && settings.SMALLPRINT_API_TOKEN === settings.SMALLPRINT_API_WRITE_TOKEN) {
    throw new Refusal(
      'invalid',
      'SMALLPRINT_API_WRITE_TOKEN: must differ from SMALLPRINT_API_TOKEN, or every reader could write',
    );
  }
  return {
    slack: slackOf(settings),
    mail,
    heartbeatUrl: settings.SMALLPRINT_HEARTBEAT_URL,
    port: settings.PORT,
    apiTokens: { read: settings.SMALLPRINT_API_TOKEN, write: settings.SMALLPRINT_API_WRITE_TOKEN },
    dataFolder: resolve(settings.SMALLPRINT_DATA_DIR),
    databaseUrl: settings.DATABASE_URL,
    timeZone: settings.SMALLPRINT_TIME_ZONE ?? systemTimeZone(),
    hostGapMs: Math.round(settings.SMALLPRINT_HOST_GAP_MS),
    maxBodyBytes: Math.round(settings.SMALLPRINT_MAX_BODY_MB * MB),
    policy: {
      runBudgetMs: Math.round(settings.SMALLPRINT_RUN_BUDGET_S * SECOND),
      requestTimeoutMs: Math.round(settings.SMALLPRINT_REQUEST_TIMEOUT_S * SECOND),
      summaryAt: settings.SMALLPRINT_SUMMARY_AT,
      mail: mail !== null,
      heartbeat: settings.SMALLPRINT_HEARTBEAT_URL !== undefined,
      retention: {
        days: settings.SMALLPRINT_RETENTION_DAYS,
        capBytes: Math.round(settings.SMALLPRINT_ARCHIVE_CAP_MB * MB),
        keepDecided: settings.SMALLPRINT_KEEP_DECIDED,
      },
    },
    secrets: secretsOf(settings),
    unknownSettings: given
      .map(([name]) => name)
      .filter((name) => name.startsWith('SMALLPRINT_') && !(name in settingsSchema.shape)),
  };
}

function systemTimeZone(): string {
  const zone: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone && isTimeZone(zone) ? zone : 'UTC';
}

function slackOf(settings: Settings): Config['slack'] {
  const {
    SLACK_BOT_TOKEN: botToken,
    SLACK_CHANNEL: channel,
    SLACK_APP_TOKEN: appToken,
    SLACK_SIGNING_SECRET: signingSecret,
  } = settings;
  const transport = appToken ? { appToken } : signingSecret ? { signingSecret } : undefined;
  refuseHalfASet('Slack', {
    SLACK_BOT_TOKEN: botToken,
    SLACK_CHANNEL: channel,
    'SLACK_APP_TOKEN or SLACK_SIGNING_SECRET': transport,
  });
  if (!botToken || !channel || !transport) return null;
  return {
    botToken,
    channel,
    transport,
    apiUrl: settings.SLACK_API_URL?.replace(/\/?$/, '/'),
    editors: settings.SMALLPRINT_EDITORS,
  };
}

function mailOf({ SMTP_URL, SMALLPRINT_MAIL_FROM, SMALLPRINT_MAIL_TO }: Settings): Config['mail'] {
  refuseHalfASet('E-mail', { SMTP_URL, SMALLPRINT_MAIL_FROM, SMALLPRINT_MAIL_TO });
  return SMTP_URL && SMALLPRINT_MAIL_FROM && SMALLPRINT_MAIL_TO
    ? { url: SMTP_URL, from: SMALLPRINT_MAIL_FROM, to: SMALLPRINT_MAIL_TO }
    : null;
}

function refuseHalfASet(purpose: string, set: Record<string, unknown>): void {
  const missing = Object.keys(set).filter((name) => set[name] === undefined);
  if (missing.length > 0 && missing.length < Object.keys(set).length) {
    throw new Refusal('invalid', `${purpose} is only half set up. Also set: ${missing.join('; ')}.`);
  }
}

function secretsOf(settings: Settings): string[] {
  const passwords = [settings.DATABASE_URL, settings.SMTP_URL].map(
    (address) => /^[^/]+\/\/[^:/]*:(.+)@/.exec(address ?? '')?.[1],
  );
  const {
    SLACK_BOT_TOKEN,
    SLACK_APP_TOKEN,
    SLACK_SIGNING_SECRET,
    SMALLPRINT_API_TOKEN,
    SMALLPRINT_API_WRITE_TOKEN,
    SMALLPRINT_HEARTBEAT_URL,
  } = settings;
  const tokens = [
    SLACK_BOT_TOKEN,
    SLACK_APP_TOKEN,
    SLACK_SIGNING_SECRET,
    SMALLPRINT_API_TOKEN,
    SMALLPRINT_API_WRITE_TOKEN,
  ];
  return [SMALLPRINT_HEARTBEAT_URL, ...tokens, ...passwords].filter((secret) => secret !== undefined);
}
