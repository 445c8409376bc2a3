import { html } from '../html.js';
import type { Page } from '../site/server.js';
import { article, sitePage } from './layout.js';
import type { Sample } from './texts.js';

export const BREAKAGES = [
  'not_found',
  'server_error',
  'verification',
  'ended',
  'front_page',
  'new_address',
  'other_host',
] as const;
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

/** Where each of the breakages that are redirects sends a visitor of the address. */
export function redirectsOf(address: string): Record<'front_page' | 'new_address' | 'other_host', string> {
  const { origin, pathname } = new URL(address);
  return {
    front_page: `${origin}/`,
    new_address: `${origin}/new${pathname}`,
    other_host: `https://files.hosting.example/${origin.slice('https://'.length)}${pathname}`,
  };
}

export function frontPage(partner: string, offers: string[]): Page {
  const text = `# Welcome to ${partner}
We have been looking after our customers for more than twenty years, and add new offers for them every month.
Sign up for our newsletter to hear of them first, or visit one of our shops for advice.

## In the news
${offers.map((name) => `- ${name}`).join('\n')}`;
  return { body: sitePage(partner, partner, article(text)) };
}

export function brokenPage(breakage: Breakage, { url, partner }: Sample): Page {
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
    case 'front_page':
    case 'new_address':
    case 'other_host':
      return { status: 302, headers: { location: redirectsOf(url)[breakage] } };
  }
}
