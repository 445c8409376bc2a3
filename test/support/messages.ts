import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { workspaceOf } from '../../src/app.js';
import { configFrom } from '../../src/config.js';
import { messageView } from '../../src/flows/views/message.js';
import { render } from '../../src/slack/messages/render.js';
import { messages } from '../../src/store/schema.js';
import { emptyDatabase, quickestKind, scratchFolder } from './databases.js';
import type { World } from './world.js';

const bare = (blocks: unknown) =>
  JSON.parse(JSON.stringify(blocks, (key, value) => (key === 'block_id' ? undefined : value)));

/** Holds each message that the database knows, but for summaries, to what it would say if it were rendered now. */
export async function expectMessagesCurrent(world: World, label?: string) {
  const { context } = world;
  const workspace = (await workspaceOf(configFrom(world.environment), context, world.overrides))!;
  let compared = 0;
  for (const message of await context.store.database.db.select().from(messages)) {
    if (!message.posted || ['summary', 'files'].includes(message.topic.kind)) continue;
    const view = await messageView(context, message);
    const now = view && view.kind !== 'files' && (await render({ context, workspace }, view));
    if (!now) continue;
    const shown = world.slack.latest(message.posted.ts);
    expect(world.slack.textOf(shown), label).toBe(world.slack.textOf({ ...shown, ...now } as never));
    expect(bare(shown.blocks), label).toMatchObject(bare(now.blocks));
    compared += 1;
  }
  return compared;
}

/** Writes a backup. The function that it gives puts the world back to that backup. */
export async function backedUp(world: World) {
  const file = join(scratchFolder(), 'backup.gz');
  expect(await world.cli('backup', file)).toMatchObject({ status: 0 });
  return async () => {
    await world.stop();
    Object.assign(world.environment, await emptyDatabase(quickestKind));
    // The new database is dropped before the world's own clean-up would stop the bot.
    onTestFinished(() => world.stop());
    expect(await world.cli('restore', file)).toMatchObject({ status: 0 });
    await world.start();
    await world.tick();
  };
}
