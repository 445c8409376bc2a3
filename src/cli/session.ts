import { userInfo } from 'node:os';
import { z } from 'zod';
import type { Overrides } from '../app.js';
import { type Config, configFrom, type Environment, readEnvironment } from '../config.js';
import type { Actor } from '../core/records.js';
import { typedText } from '../core/source.js';
import { validate } from '../core/validate.js';
import type { Context } from '../flows/context.js';
import type { Output } from './output.js';

export interface CliOverrides extends Overrides {
  /** In place of the process's environment and `.env`. */
  environment?: Environment;
}

/** What one command has to work with. */
export class Session {
  /** Known once the settings were read. */
  secrets: string[] = [];

  constructor(
    readonly output: Output,
    readonly surroundings: CliOverrides,
  ) {}

  async environment(): Promise<Environment> {
    return this.surroundings.environment ?? readEnvironment();
  }

  async config(): Promise<Config> {
    const config = configFrom(await this.environment());
    this.secrets = config.secrets;
    return config;
  }

  /** Opens the database for `work`. What that leaves in the outbox is sent too, since no bot may be running. */
  async withContext<Result>(
    work: (context: Context) => Promise<Result>,
    { alwaysDeliver = false } = {},
  ): Promise<Result> {
    const { openApp } = await import('../app.js');
    const app = await openApp(await this.config(), this.surroundings);
    const outbox = { hasNews: alwaysDeliver };
    app.whenQueued(() => (outbox.hasNews = true));
    try {
      const result = await work(app.context);
      // The work is done and stored by now, so trouble with sending it must not make the command fail.
      if (outbox.hasNews)
        await app
          .deliver()
          .catch((error: unknown) => app.context.log.warn({ err: error }, 'Messages are left in the outbox'));
      return result;
    } finally {
      await app.close();
    }
  }

  actor(by?: string): Actor {
    const user = systemUser();
    return { via: 'cli', user, name: by === undefined ? user : validate(z.object({ by: typedText(200) }), { by }).by };
  }
}

function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // In a container, the user id may have no name.
    return `uid ${process.getuid?.() ?? 'unknown'}`;
  }
}
