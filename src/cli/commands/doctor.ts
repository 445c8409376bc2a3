import type { Config } from '../../config.js';
import { type Diagnosis, failed } from '../../core/diagnosis.js';
import { scrub } from '../../core/errors.js';
import { Refusal } from '../../core/refusal.js';
import { runChecks } from '../doctor/checks.js';
import type { Session } from '../session.js';

export async function doctor(session: Session, flags: { testCard?: boolean }): Promise<number> {
  let config: Config;
  try {
    config = await session.config();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    print(session, failed('settings', error.message, 'Correct it in .env or in the environment.'));
    return 2;
  }

  const askForClick = (): void => session.output.note('Click the button on the test card in Slack…');
  let status = 0;
  for await (const diagnosis of runChecks(config, session.surroundings, {
    askForClick: flags.testCard ? askForClick : undefined,
  })) {
    print(session, diagnosis);
    if (diagnosis.result === 'failed') status = 1;
  }
  return status;
}

function print({ output, secrets }: Session, { check, result, fix, ...diagnosis }: Diagnosis): void {
  const message = scrub(diagnosis.message, secrets);
  const label = `${(result === 'failed' ? 'FAILED' : result).padEnd(9)}${check.padEnd(16)}`;
  const advice = fix === null ? '' : `\n${' '.repeat(label.length)}→ ${fix}`;
  output.row({ check, result, message, fix }, `${label}${message}${advice}`);
}
