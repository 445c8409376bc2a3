import { type Content, html, type Html } from '../../html.js';
import { formatDate } from '../../slack/reading/dates.js';
import { type Claim, listedClaims } from '../claims.js';
import type { Demo } from '../demo.js';
import { clockControl, frame } from './frame.js';
import { partnerLink } from './text.js';

const dayOf = (time: number): string => formatDate(time, '{date}', {});
const inWords = (slug: string): string => slug.replace(/[-_]/g, ' ').replace(/^./, (first) => first.toUpperCase());

function offer({ claim, name, page, standing, validUntil, lastChecked, values }: Claim): Html {
  return html`<article class="offer" aria-label="${name ?? inWords(claim)}">
    <span class="standing ${standing}">${inWords(standing)}</span>
    <h3>${name ?? inWords(claim)}</h3>
    ${page && html`<a href="${partnerLink(page)}" target="_blank">Read our page</a>`}
    <dl>
      ${Object.entries(values).map(
        ([key, value]) =>
          html`<dt>${inWords(key)}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>
    <p>
      ${lastChecked ? `Last checked on ${dayOf(Date.parse(lastChecked))}.` : 'Not yet checked in full by an editor.'}
    </p>
    ${validUntil && html`<p>Listed, for now until ${dayOf(Date.parse(validUntil) - 1)}.</p>`}
  </article>`;
}

async function offers({ portal }: Demo): Promise<Content> {
  try {
    const claims = await listedClaims(portal);
    return claims.length > 0
      ? claims.map(offer)
      : html`<p class="empty">No offers are listed. An offer shows here while its sources are accepted and fresh.</p>`;
  } catch (error) {
    return html`<p class="error" role="alert">The offers could not be loaded, so none is shown. ${String(error)}</p>`;
  }
}

export async function portalPage(demo: Demo): Promise<Html> {
  return frame(
    'Sample portal',
    'portal',
    html`<header class="top">
        <h1>Sample portal</h1>
        <p class="notice">A stand-in for your own site, with sample data</p>
        <nav aria-label="Demo"><a href="/">Back to Slack</a></nav>
      </header>
      <main>
        <section aria-label="Offers">
          <h2>Offers for our members</h2>
          <p>
            This page lists what <code>GET /v1/claims?listed=true</code> returns. Leave a change unreviewed and move the
            clock, and its offer disappears.
          </p>
          <div class="offers">${await offers(demo)}</div>
        </section>
        ${clockControl(demo.clock)}
      </main>`,
  );
}
