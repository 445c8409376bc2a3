import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Medium } from './core/outbox.js';
import { Refusal } from './core/refusal.js';
import { MB } from './core/size.js';
import { SECOND } from './core/time.js';
import { validate } from './core/validate.js';
import type { Policy } from './flows/context.js';
import { isTimeZone, type Settings, settingsSchema } from './settings.js';

export type Environment = Record<string, string | undefined>;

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

/** The process's environment over the `.env` file. Nothing else reads either. */
export async function readEnvironment(path = '.env'): Promise<Environment> {
  let file: Buffer;
  try {
    file = readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EISDIR') return process.env;
    throw new Refusal('invalid', `Cannot read ${path}: ${message}`);
  }
  const [{ parse }, { decodeTextFile }] = await Promise.all([import('dotenv'), import('./read/files/text-file.js')]);
  return { ...parse(decodeTextFile(file)), ...process.env };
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

/** Those that are set up. */
export function mediaOf({ slack, mail, heartbeatUrl }: Config): Medium[] {
  const settings: Record<Medium, unknown> = { slack, mail, heartbeat: heartbeatUrl };
  return (Object.keys(settings) as Medium[]).filter((medium) => settings[medium]);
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
