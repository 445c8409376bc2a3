import { type Command, Option } from 'commander';
import { repeatable, withRuleFlags } from './rule-flags.js';

type Action = (...args: unknown[]) => Promise<void>;

/** Makes an action of a function that a module exports. It is called with the session, the arguments and the flags. */
export type Lazily = <Module>(load: () => Promise<Module>, name: keyof Module) => Action;

export function declareCommands(program: Command, lazily: Lazily): void {
  declareRunning(program.commandsGroup('Running:'), lazily);
  declareSources(program.commandsGroup('Sources:'), lazily);
  declarePartners(program, lazily);
  declareReview(program.commandsGroup('Review:'), lazily);
  declareClaims(program.commandsGroup('Claims and checks:'), lazily);
  declareEvidence(program.commandsGroup('Evidence:'), lazily);
  declareReading(program.commandsGroup('Without a database:'), lazily);
}

function declareRunning(program: Command, lazily: Lazily): void {
  program
    .command('serve')
    .description('run the bot')
    .action(lazily(() => import('./commands/serve.js'), 'serve'));
  program
    .command('demo')
    .description('run the bot against a stand-in for Slack and sample partner sites')
    .option('--port <n>', 'the port of its page; any free one by default')
    .action(lazily(() => import('./demo/command.js'), 'demo'));
  program
    .command('doctor')
    .description('check the settings, the database, Slack, mail and one real fetch')
    .option('--test-card', 'post a card with a file, and wait for a click on it')
    .action(lazily(() => import('./commands/doctor.js'), 'doctor'));
  program
    .command('check [id...]')
    .description('load the sources that are due')
    .option('--force', 'load now, and fetch robots.txt anew')
    .option('--summary', 'make a summary afterwards')
    .action(lazily(() => import('./commands/check.js'), 'check'));
}

function declareSources(program: Command, lazily: Lazily): void {
  const source = program.command('source').description('add, edit, list and export sources');
  const action = (name: keyof typeof import('./commands/source.js')): Action =>
    lazily(() => import('./commands/source.js'), name);
  withSourceFlags(source.command('add <id> <url>').description('watch an address')).action(action('add'));
  withSourceFlags(source.command('edit <id>').description('change what the flags name; an empty flag clears its key'))
    .option('--url <url>', 'a new address')
    .action(action('edit'));
  source.command('pause <id>').description('stop its loads, but not its clocks').action(action('pause'));
  source.command('resume <id>').description('load it again').action(action('resume'));
  source.command('remove <id>').description('stop watching it, and keep its evidence').action(action('remove'));
  source
    .command('hold <id>')
    .description('keep all its copies')
    .option('--release', 'end the hold')
    .action(action('hold'));
  source.command('list').description('list the sources').action(action('list'));
  source
    .command('export')
    .description('print all sources in a form that import reads')
    .addOption(new Option('--format <format>').choices(['yaml', 'csv']).default('yaml'))
    .action(action('exportAll'));
  program
    .command('import <file>')
    .description('add sources from a spreadsheet, a list, our export or another monitor')
    .option('--dry-run', 'only show what would happen')
    .option('--skip-bad', 'import the good entries even if some are bad')
    .action(lazily(() => import('./commands/import.js'), 'importFile'));
}

function declarePartners(program: Command, lazily: Lazily): void {
  const partner = program.command('partner').description('set what all sources of a partner inherit');
  const action = (name: keyof typeof import('./commands/partner.js')): Action =>
    lazily(() => import('./commands/partner.js'), name);
  withInheritedFlags(
    partner.command('set <name>').description('change what the flags name; an empty flag clears its key'),
  ).action(action('set'));
  partner.command('list').description('list the partners').action(action('list'));
  partner.command('pause <name>').description('pause all its sources').action(action('pause'));
  partner.command('resume <name>').description('end that pause').action(action('resume'));
}

function withSourceFlags(command: Command): Command {
  return withInheritedFlags(command)
    .option('--name <name>', 'what editors call it')
    .option('--partner <name>', 'whose page it is');
}

function withInheritedFlags(command: Command): Command {
  return withRuleFlags(command)
    .option('--tag <tag>', 'a tag (repeatable)', repeatable)
    .option('--owner <id>', 'the Slack person or group to mention')
    .option('--channel <id>', 'the Slack channel for its cards')
    .option('--language <tag>', 'the language to ask for, and to read fields in')
    .option('--runbook <text>', 'what to update when it changes')
    .option('--every <interval>', 'how often to load it: 30m, 6h, 1d (default), 2w')
    .option('--at <time>', 'the local time of day to load it')
    .option('--approvals <n>', 'how many people must accept a change: 1 (default) or 2')
    .option('--review-days <n>', 'how long a change may await review (default 14)')
    .option('--fresh-days <n>', 'how long it may go unread (default 7, or three intervals if longer)')
    .option('--check-days <n>', 'how long a check by hand covers it (default 30); if set, the next is queued');
}

function declareReview(program: Command, lazily: Lazily): void {
  program
    .command('status [id...]')
    .description('show where sources stand')
    .action(lazily(() => import('./commands/status.js'), 'status'));
  program
    .command('diff <id>')
    .description('show what awaits review, with its pin')
    .action(lazily(() => import('./commands/diff.js'), 'diff'));

  const decision = (name: keyof typeof import('./commands/decide.js'), description: string): Command =>
    program
      .command(`${name} <id> <pin>`)
      .description(description)
      .requiredOption('--by <name>', 'who decides')
      .action(lazily(() => import('./commands/decide.js'), name));
  // Commander would read a flag that starts with "no-" as the negation of another.
  const noImpact = Object.assign(new Option('--no-impact <note>', 'it has no impact on our data, and why'), {
    negate: false,
  });
  decision('accept', 'make the candidate the reference')
    .addOption(noImpact.conflicts('updateNeeded'))
    .option('--update-needed', 'our data must be updated')
    .option('--variant', 'on an alternating page, let both texts count as unchanged');
  decision('reject', 'reject the candidate')
    .requiredOption('--reason <reason>', 'wrong-page or disputed')
    .requiredOption('--note <text>', 'why');
  decision('escalate', 'ask somebody else to decide')
    .requiredOption('--to <user>', 'their Slack id')
    .requiredOption('--note <text>', 'what you want to know');
  decision('undo', 'take back the latest decision');
  program
    .command('export-review')
    .description('print what awaits review as one Markdown brief for an AI assistant')
    .action(lazily(() => import('./commands/export-review.js'), 'exportReview'));
}

function declareClaims(program: Command, lazily: Lazily): void {
  const claim = program.command('claim').description('set, remove and list what we publish');
  const action = (name: keyof typeof import('./commands/claim.js')): Action =>
    lazily(() => import('./commands/claim.js'), name);
  claim
    .command('set <id>')
    .description('say what a claim rests on and publishes')
    .requiredOption('--source <id...>', 'a source that it rests on (repeatable)')
    .option('--field <name=value>', 'a value that we publish (repeatable)', repeatable)
    .option('--name <name>', 'what editors call it')
    .option('--page <url>', 'our own page that states it')
    .option('--until <date>', 'its last day, such as 2026-05-31')
    .action(action('set'));
  claim.command('remove <id>').description('remove a claim, and keep its history').action(action('remove'));
  claim.command('list').description('show where claims stand').action(action('list'));
  program
    .command('record-check <id>')
    .description('record that you compared our data with the source')
    .requiredOption('--by <name>', 'who checked')
    .requiredOption('--result <result>', 'matches, updated or differs')
    .requiredOption('--scope <text>', 'what was compared')
    .option('--file <file>', 'the text or file that you saw')
    .option('--claim', 'the id is a claim’s: check it alone, against all its sources')
    .option(
      '--still-right <figure>',
      'an outdated figure that means something else where we state it (repeatable)',
      repeatable,
    )
    .action(lazily(() => import('./commands/record-check.js'), 'record'));
}

function declareEvidence(program: Command, lazily: Lazily): void {
  program
    .command('history <id>')
    .description('show all that happened to a source')
    .action(lazily(() => import('./commands/history.js'), 'history'));
  program
    .command('on <id> <date>')
    .description('show what applied on a date')
    .option('--claim', 'the id is a claim’s: show what it said, and what each of its sources did')
    .action(lazily(() => import('./commands/on.js'), 'on'));
  program
    .command('evidence <id>')
    .description('write an evidence pack')
    .requiredOption('--out <file>', 'the zip to write')
    .option('--claim', 'the id is a claim’s: pack all its sources')
    .option('--partner', 'the id is a partner’s name: pack all its sources')
    .action(lazily(() => import('./commands/evidence.js'), 'evidence'));
  program
    .command('register')
    .description('print every decision and check as CSV')
    .option('--from <date>', 'the first day')
    .option('--to <date>', 'the last day')
    .option('--partner <name>', 'only those on this partner’s sources')
    .action(lazily(() => import('./commands/register.js'), 'register'));
  program
    .command('stamp')
    .description('have the time-stamping authority stamp all that is new')
    .action(lazily(() => import('./commands/stamp.js'), 'stamp'));
  program
    .command('verify')
    .description('check every stored text, the chain of records and the time stamps')
    .option('--head <hash>', 'a head that an earlier summary quoted')
    .action(lazily(() => import('./commands/verify.js'), 'verify'));
  program
    .command('backup <file>')
    .description('write everything to one file')
    .action(lazily(() => import('./commands/backup.js'), 'backup'));
  program
    .command('restore <file>')
    .description('fill an empty database from a backup')
    .action(lazily(() => import('./commands/backup.js'), 'restore'));
}

function declareReading(program: Command, lazily: Lazily): void {
  const reading = (usage: string, description: string): Command =>
    withRuleFlags(program.command(usage).description(description)).option(
      '--language <tag>',
      'the language of the text',
    );
  reading('extract <file...>', 'print the text that a rule reads from files').action(
    lazily(() => import('./commands/extract.js'), 'extract'),
  );
  reading('preview <url>', 'fetch an address and show what would be watched').action(
    lazily(() => import('./commands/preview.js'), 'preview'),
  );
  reading('assert <file-or-url>', 'fail if a source is no longer what was reviewed')
    .option('--hash <hash>', 'the hash that was reviewed')
    .option('--reviewed <csv>', 'for an index: the file that cites the reviewed keys')
    .option('--column <name>', 'the column that cites them')
    .option('--text <file>', 'the reviewed text, to show a diff')
    .option('--text-only', 'hash the text, not the bytes: short for --watch text')
    .option('--runbook <text>', 'what to do about a mismatch')
    .action(lazily(() => import('./commands/assert.js'), 'assert'));
  program
    .command('assert-all <file>')
    .description('check every assertion of a YAML file, and report each miss')
    .action(lazily(() => import('./commands/assert.js'), 'assertAll'));
}
