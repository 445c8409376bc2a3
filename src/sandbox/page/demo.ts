import type { Clock } from '../../core/time.js';
import type { Samples } from '../samples/index.js';
import type { Option } from '../slack/blocks/composition.js';
import type { Workspace } from '../slack/workspace.js';

export interface Portal {
  /** Where `/v1/claims` is, without that path. */
  apiUrl: string;
  token: string;
}

/** What the page shows and acts on. */
export interface Demo {
  workspace: Workspace;
  samples: Samples;
  clock: Clock;
  portal: Portal;
  checkNow(): Promise<void>;
  moveClock(ms: number): Promise<void>;
  /** What each person was last offered by an external select. */
  suggestions: Map<string, { field: string; options: Option[] }>;
}
