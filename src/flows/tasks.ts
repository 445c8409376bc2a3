import { once } from '../core/once.js';

/** Loads a function when it is first called, so that a thread pays only for what it uses. */
function lazy<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Result>,
): (...args: Args) => Promise<Awaited<Result>> {
  const loaded = once(load);
  return async (...args): Promise<Awaited<Result>> => await (await loaded())(...args);
}

/** All work whose cost somebody else's bytes decide. It runs in worker threads, under time and memory limits. */
export const tasks = {
  read: lazy(async () => (await import('../read/read.js')).read),
  formatUnder: lazy(async () => (await import('../read/read.js')).formatUnder),
  checkRule: lazy(async () => (await import('../read/check-rule.js')).checkRule),
  survey: lazy(async () => (await import('../read/preview.js')).survey),
  recogniseChallenge: lazy(async () => (await import('../read/wrong-page/index.js')).recogniseChallenge),
  refreshesOf: lazy(async () => (await import('../read/html/refresh.js')).refreshesOf),
  compare: lazy(async () => (await import('../diff/compare.js')).compare),
  figureMoves: lazy(async () => (await import('../diff/figure-moves.js')).figureMoves),
  figureMovesByCount: lazy(async () => (await import('../diff/figure-moves.js')).figureMovesByCount),
  statementsIn: lazy(async () => (await import('../values/statements.js')).statementsIn),
  showsMore: lazy(async () => (await import('../diff/shows-more.js')).showsMore),
  unifiedDiff: lazy(async () => (await import('../diff/unified.js')).unifiedDiff),
  partsOf: lazy(async () => (await import('../diff/line-parts.js')).partsOf),
  hiddenBy: lazy(async () => (await import('../diff/ignore.js')).hiddenBy),
  proposeIgnore: lazy(async () => (await import('../diff/ignore.js')).proposeIgnore),
  readReviewedColumn: lazy(async () => (await import('../read/files/csv.js')).readReviewedColumn),
  readImport: lazy(async () => (await import('../import/index.js')).readImport),
  robotsAllow: lazy(async () => (await import('../fetch/robots/allow.js')).robotsAllow),
};

export type Tasks = typeof tasks;

export interface Workers {
  /** Rejects with a Refusal if the task does, and with OverLimit if it had to be stopped. */
  run<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
}

export class OverLimit extends Error {
  override readonly name = 'OverLimit';
}
