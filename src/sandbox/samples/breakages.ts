import { html } from '../html.js';
import type { Page } from '../site/server.js';
import { article, sitePage } from './layout.js';

export const BREAKAGES = ['not_found', 'server_error', 'verification', 'ended'] as const;
export type Breakage = (typeof BREAKAGES)[number];

const VERIFICATION = html`<!doctype html>
  <title>Just a moment...</title>
  <h1>Verify you are human</h1>
  <p>We need to check the security of your connection before you go on. Enable JavaScript and cookies to continue.</p>
  <form id="challenge-form">
    <label><input type="checkbox" /> I am not a robot</label>
  </form>`.source;

const ENDED = `# This offer has ended
Sorry, this offer is no longer available. If you ordered before it closed, your order is not affected.
We add new offers every month. Have a look at our current ones, or sign up for our newsletter to hear of them first.`;

export function brokenPage(breakage: Breakage, partner: string): Page {
  switch (breakage) {
    case 'not_found':
      return {
        status: 404,
        body: sitePage(partner, 'Page not found', article('# Page not found\nWe could not find that page.')),
      };
    case 'server_error':
      return {
        status: 500,
        body: '<!doctype html><title>500 Internal Server Error</title><h1>Internal Server Error</h1>',
      };
    case 'verification':
      return { status: 403, body: VERIFICATION };
    case 'ended':
      return { body: sitePage(partner, 'This offer has ended', article(ENDED)) };
  }
}
