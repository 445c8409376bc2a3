import type { Context } from '../flows/context.js';
import type { Workspace } from './workspace.js';

/** What every renderer is given. */
export interface Desk {
  context: Context;
  workspace: Workspace;
}
