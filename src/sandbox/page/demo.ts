import type { ClaimStanding } from '../../core/claim-standing.js';
import type { Clock } from '../../core/time.js';
import type { Samples } from '../samples/index.js';
import type { Option } from '../slack/blocks/composition.js';
import type { Workspace } from '../slack/workspace.js';

export interface Portal {
  /** Where `/v1/claims` is, without that path. */
  apiUrl: string;
  token: string;
}

/** What the page must know of the bot to say what to do next. */
export interface BotState {
  /** The addresses of the sources, and of the documents that they follow. */
  watched: string[];
  hasBrowser: boolean;
  /** The claim that our sample page states. */
  claim: { reason: ClaimStanding['reason']; isOutdated: boolean; isChecked: boolean } | null;
}

/** What the page shows and acts on. */
export interface Demo {
  workspace: Workspace;
  samples: Samples;
  clock: Clock;
  portal: Portal;
  botState(): Promise<BotState>;
  checkNow(): Promise<void>;
  moveClock(ms: number): Promise<void>;
  /** What each person was last offered by an external select. */
  suggestions: Map<string, { field: string; options: Option[] }>;
}
