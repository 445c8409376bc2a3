import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { findProgram, type Program } from './browser/program.js';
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
  webhook: { url: string; key: Uint8Array } | null;
  port: number;
  apiTokens: Record<'read' | 'write' | 'admin', string | undefined>;
  dataFolder: string;
  databaseUrl: string | undefined;
  timeZone: string;
  maxBodyBytes: number;
  browser: Program | null;
  policy: Policy;
  /** What must never reach a log. */
  secrets: string[];
  /** Names that look like ours and are not: most likely typing mistakes. */
  unknownSettings: string[];
}

/** The process's environment over the `.env` file. No setting is read anywhere else. */
export async function readEnvironment(path = '.env'): Promise<Environment> {
  let file: Buffer;
  try {
    file = readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EISDIR') return process.env;
    throw new Refusal('invalid', `Cannot read ${path}: ${message}`);
  }
  const [{ parse }, { decodeTextFile }] = await Promise.all([import('dotenv'), import('./read/decode.js')]);
  return { ...parse(decodeTextFile(file)), ...process.env };
}

export function configFrom(environment: Environment): Config {
  const given = Object.entries(environment).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()] as const] : [],
  );
  const settings = validate(settingsSchema, Object.fromEntries(given));
  const mail = mailOf(settings);
  return {
    slack: slackOf(settings),
    mail,
    heartbeatUrl: settings.SMALLPRINT_HEARTBEAT_URL,
    webhook: webhookOf(settings),
    port: settings.PORT,
    apiTokens: apiTokensOf(settings),
    dataFolder: resolve(settings.SMALLPRINT_DATA_DIR),
    databaseUrl: settings.DATABASE_URL,
    timeZone: settings.SMALLPRINT_TIME_ZONE ?? systemTimeZone(),
    maxBodyBytes: Math.round(settings.SMALLPRINT_MAX_BODY_MB * MB),
    browser: findProgram(settings.SMALLPRINT_BROWSER, environment.PATH),
    policy: {
      runBudgetMs: Math.round(settings.SMALLPRINT_RUN_BUDGET_S * SECOND),
      requestTimeoutMs: Math.round(settings.SMALLPRINT_REQUEST_TIMEOUT_S * SECOND),
      hostGapMs: Math.round(settings.SMALLPRINT_HOST_GAP_MS),
      summaryAt: settings.SMALLPRINT_SUMMARY_AT,
      mail: mail !== null,
      heartbeat: settings.SMALLPRINT_HEARTBEAT_URL !== undefined,
      timestampUrl: settings.SMALLPRINT_TIMESTAMP_URL,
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
export function mediaOf({ slack, mail, heartbeatUrl, webhook }: Config): Medium[] {
  const settings: Record<Medium, unknown> = { slack, mail, heartbeat: heartbeatUrl, webhook };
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

function webhookOf({ SMALLPRINT_WEBHOOK_URL: url, SMALLPRINT_WEBHOOK_SECRET: secret }: Settings): Config['webhook'] {
  refuseHalfASet('The webhook', { SMALLPRINT_WEBHOOK_URL: url, SMALLPRINT_WEBHOOK_SECRET: secret });
  return url && secret ? { url, key: Buffer.from(secret.replace(/^whsec_/, ''), 'base64') } : null;
}

function apiTokensOf(settings: Settings): Config['apiTokens'] {
  const names = ['SMALLPRINT_API_TOKEN', 'SMALLPRINT_API_WRITE_TOKEN', 'SMALLPRINT_API_ADMIN_TOKEN'] as const;
  for (const name of names) {
    const first = names.find((other) => settings[other] === settings[name]);
    if (settings[name] !== undefined && first !== name)
      throw new Refusal('invalid', `${name}: must differ from ${String(first)}, or that token would get its rights`);
  }
  const [read, write, admin] = names.map((name) => settings[name]);
  return { read, write, admin };
}

function refuseHalfASet(purpose: string, set: Record<string, unknown>): void {
  const missing = Object.keys(set).filter((name) => set[name] === undefined);
  if (missing.length > 0 && missing.length < Object.keys(set).length) {
    throw new Refusal('invalid', `${purpose} is only half set up. Also set: ${missing.join('; ')}.`);
  }
}

function secretsOf(settings: Settings): string[] {
  const passwords = [settings.DATABASE_URL, settings.SMTP_URL, settings.SMALLPRINT_TIMESTAMP_URL].map(
    (address) => /^[^/]+\/\/[^:/]*:(.+)@/.exec(address ?? '')?.[1],
  );
  const tokens = Object.entries(settings).map(([name, value]) => (/_(TOKEN|SECRET)$/.test(name) ? value : undefined));
  // Whoever knows one of these addresses may be able to call it.
  const addresses = [settings.SMALLPRINT_HEARTBEAT_URL, settings.SMALLPRINT_WEBHOOK_URL];
  return [...addresses, ...tokens, ...passwords].filter((secret) => typeof secret === 'string');
}
