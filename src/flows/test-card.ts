import type { Context } from './context.js';

// Slack hands a click to any process that listens, so one on a test card reaches `doctor` through the database.
export function noteTestClick({ store, clock }: Context, card: string): Promise<void> {
  return store.timestamps.set(`test_card:${card}`, clock.now());
}

export function takeTestClick({ store }: Context, card: string): Promise<boolean> {
  return store.timestamps.remove(`test_card:${card}`);
}
