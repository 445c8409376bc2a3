import { WebAPIPlatformError } from '@slack/web-api';

/** The error's name, if Slack itself answered with one. */
export function slackError(error: unknown): string | null {
  return error instanceof WebAPIPlatformError ? error.data.error : null;
}

/** For the log: Slack's reasons for refusing these blocks, and those of them that the reasons point at. */
export function refusedBlocks(error: unknown, blocks: object[]): { reasons: string[]; blocks: object[] } {
  const reasons = (error instanceof WebAPIPlatformError && error.data.response_metadata?.messages) || [];
  const named = reasons.map((reason) => Number(/\/blocks\/(\d+)/.exec(reason)?.[1]));
  return { reasons, blocks: blocks.filter((_block, index) => named.includes(index)) };
}
