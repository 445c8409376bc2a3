import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { causeOf, scrub } from '../core/errors.js';
import { Refusal } from '../core/refusal.js';
import { declareCommands, type Lazily } from './declare.js';
import { Output, type Terminal } from './output.js';
import type { CliOverrides, Session } from './session.js';

const { version, description } = createRequire(import.meta.url)('smallprint/package.json') as Record<
  'version' | 'description',
  string
>;

/** Runs one command line, and gives the exit status: 0 done, 1 refused or failed, 2 wrong usage or settings. */
export async function runProgram(argv: string[], terminal: Terminal, surroundings: CliOverrides = {}): Promise<number> {
  const program = new Command('smallprint')
    .description(description)
    .version(version)
    .option('--json', 'print one JSON object a line')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => terminal.out(text), writeErr: (text) => terminal.err(text) })
    .exitOverride();

  const run: { status: number; session?: Session } = { status: 0 };
  // Commands load only when they run, which keeps --help quick.
  const lazily: Lazily =
    (load, name) =>
    async (...args: unknown[]) => {
      const [{ Session }, module] = await Promise.all([import('./session.js'), load()]);
      run.session = new Session(new Output(terminal, program.opts().json === true), {
        writeLog: (line) => terminal.err(line),
        ...surroundings,
      });
      const status = await (module[name] as (session: Session, ...given: unknown[]) => Promise<unknown>)(
        run.session,
        ...args,
      );
      if (typeof status === 'number') run.status = status;
    };
  declareCommands(program, lazily);

  try {
    await program.parseAsync(argv, { from: 'user' });
    return run.status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    new Output(terminal, false).note(`smallprint: ${scrub(causeOf(error), run.session?.secrets ?? [])}`);
    return error instanceof Refusal && error.code === 'invalid' ? 2 : 1;
  }
}
