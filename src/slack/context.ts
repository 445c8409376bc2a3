import type { Context } from '../flows/context.js';
import type { Workspace } from './workspace.js';

/** What every renderer is given. */
export interface SlackContext {
  context: Context;
  workspace: Workspace;
}
