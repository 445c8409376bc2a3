import { type App, openApp, openTools, type Overrides, workspaceOf } from '../../app.js';
import type { Config } from '../../config.js';
import { type Diagnosis, failed, ok, skipped, warning } from '../../core/diagnosis.js';
import { causeOf } from '../../core/errors.js';
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../core/stored.js';
import { systemClock } from '../../core/time.js';
import { counted } from '../../core/words.js';
import { tryWrite } from '../../flows/health.js';
import { watchedSources } from '../../flows/views/sources.js';
import { verifyMail } from '../../mail/sender.js';
import { createLog } from '../../runtime/log.js';
import { checkSlack } from '../../slack/doctor/checks.js';
import { databaseInWords } from '../database.js';
import { checkBrowser } from './browser.js';
import { checkFetching } from './fetching.js';
import { listenAndTry } from './listening.js';
import { checkBot, checkDisk, checkOutbox } from './running.js';

/** Checks by the name that `doctor --json` gives them. */
const NEEDED_FOR_A_CARD = ['bot token', 'app token'];

export interface Options {
  /** Given if a test card is wanted, and called when the click is due. */
  askForClick: (() => void) | undefined;
}

/** Every check, as it ends. One that fails keeps only those from running that depend on it. */
export async function* runChecks(config: Config, overrides: Overrides, options: Options): AsyncGenerator<Diagnosis> {
  yield* checkSettings(config);
  let app: App | undefined;
  let sources: Source[] = [];
  try {
    try {
      app = await openApp(config, overrides);
      const { context } = app;
      await tryWrite(context);
      sources = await watchedSources(context);
      yield ok('database', `${databaseInWords(config)} takes writes, and holds ${counted(sources.length, 'source')}.`);
      yield await checkDisk(config);
      yield await checkBot(context);
      yield* await checkOutbox(context, config);
    } catch (error) {
      yield failed(
        'database',
        `${databaseInWords(config)} cannot be used: ${causeOf(error)}`,
        databaseFix(config, error),
      );
    }
    yield* checkMail(config);
    const tools = openTools(config, overrides, app?.context.hosts);
    yield await checkFetching(tools, sources, config.policy.requestTimeoutMs).finally(() => tools.close());
    yield* checkBrowser(config.browser, sources);
    yield* checkSlackPath(config, overrides, { ...options, app, sources });
  } finally {
    await app?.close();
  }
}

function* checkSettings({ unknownSettings, timeZone, policy }: Config): Generator<Diagnosis> {
  yield ok('settings', `They are valid. The daily summary comes at ${policy.summaryAt}, ${timeZone} time.`);
  for (const name of unknownSettings)
    yield warning('settings', `${name} is no setting of Smallprint.`, 'Check its spelling in docs/operation.md.');
}

function databaseFix({ databaseUrl }: Config, error: unknown): string {
  if (error instanceof Refusal) return 'Run the release that wrote this database, or a later one.';
  return databaseUrl === undefined
    ? 'Set SMALLPRINT_DATA_DIR to a folder on a local disk that has room, and that this user may write to.'
    : 'Check DATABASE_URL, that the server runs, and that the database exists and belongs to that user.';
}

async function* checkMail({ mail }: Config): AsyncGenerator<Diagnosis> {
  const names = 'SMTP_URL, SMALLPRINT_MAIL_FROM and SMALLPRINT_MAIL_TO';
  if (!mail) yield skipped('mail', 'It is not set up.', `For the summary by e-mail, set ${names}.`);
  else
    yield await verifyMail(mail).then(
      () => ok('mail', 'The mail server lets us in. Nothing was sent.'),
      (error: unknown) =>
        failed(
          'mail',
          causeOf(error),
          'Set SMTP_URL to smtps://user:password@host, with special characters percent-encoded.',
        ),
    );
}

async function* checkSlackPath(
  config: Config,
  overrides: Overrides,
  { app, sources, askForClick }: Options & { app: App | undefined; sources: Source[] },
): AsyncGenerator<Diagnosis> {
  const quiet = { log: createLog(() => undefined, 'fatal', []), clock: overrides.clock ?? systemClock };
  const workspace = await workspaceOf(config, app?.context ?? quiet, overrides);
  if (!workspace) {
    const fix = 'Create the app from manifest.json, and set SLACK_BOT_TOKEN, SLACK_APP_TOKEN and SLACK_CHANNEL.';
    yield (askForClick ? failed : warning)('slack', 'It is not set up, so nobody is told of a change.', fix);
    return;
  }

  let canBeReached = true;
  for await (const diagnosis of checkSlack(
    workspace,
    sources.flatMap(({ spec }) => spec.channel ?? []),
  )) {
    if (diagnosis.result === 'failed' && NEEDED_FOR_A_CARD.includes(diagnosis.check)) canBeReached = false;
    yield diagnosis;
  }
  if (!askForClick) return;
  if (app && canBeReached) {
    const address = { port: config.port, host: overrides.listenOn };
    yield* listenAndTry({ context: app.context, workspace }, address, askForClick);
  } else yield skipped('test card', 'It needs the database and Slack’s tokens.', 'Mend what failed above.');
}
