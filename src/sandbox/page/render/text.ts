import { type Content, html, type Html } from '../../html.js';
import { isSampleHost } from '../../site/network.js';
import type { Text } from '../../slack/blocks/composition.js';
import type { Inline, Paragraph, Style } from '../../slack/blocks/rich-text.js';
import { paragraphsOf } from '../../slack/reading/mrkdwn.js';
import { wordsOf } from '../../slack/reading/text.js';
import { linkTo, type Screen } from '../screen.js';

export const partnerLink = (url: string): string => `/partner?${new URLSearchParams({ url }).toString()}`;

/** Where an address leads from this page. Null for a scheme that could run something. */
export function destination(screen: Screen, address: string): { href: string; target?: '_blank' } | null {
  if (!URL.canParse(address)) return null;
  const { protocol, hostname, pathname, searchParams, href } = new URL(address);
  if (!['https:', 'http:', 'mailto:'].includes(protocol)) return null;
  if (isSampleHost(hostname)) return { href: partnerLink(href), target: '_blank' };
  const [, channel, seconds, fraction] = /^\/archives\/(\w+)\/p(\d{10})(\d{6})$/.exec(pathname) ?? [];
  if (!channel) return { href, target: '_blank' };
  const place = { in: channel.startsWith('D') ? 'messages' : channel, thread: searchParams.get('thread_ts') ?? '' };
  return { href: linkTo(screen, { ...place, at: [seconds, fraction].join('.') }) };
}

function inline(screen: Screen, element: Inline): Html {
  const { bold, italic, strike, underline, code }: Style = element.style ?? {};
  const to = 'url' in element && element.url ? destination(screen, element.url) : null;
  const isMention = ['user', 'usergroup', 'channel', 'broadcast'].includes(element.type);
  let shown = html`<span class="${isMention ? 'mention' : 'words'}">${wordsOf(element, screen.textSettings)}</span>`;
  if (code) shown = html`<code>${shown}</code>`;
  if (bold) shown = html`<strong>${shown}</strong>`;
  if (italic) shown = html`<em>${shown}</em>`;
  if (underline) shown = html`<u>${shown}</u>`;
  if (strike) shown = html`<s>${shown}</s>`;
  return to ? html`<a href="${to.href}" target="${to.target}" rel="noreferrer">${shown}</a>` : shown;
}

export function paragraph(screen: Screen, each: Paragraph): Html {
  const inlines = (elements: Inline[]): Content => elements.map((element) => inline(screen, element));
  switch (each.type) {
    case 'rich_text_section':
      return html`<div dir="auto">${inlines(each.elements)}</div>`;
    case 'rich_text_quote':
      return html`<blockquote dir="auto">${inlines(each.elements)}</blockquote>`;
    case 'rich_text_preformatted':
      return html`<pre>${inlines(each.elements)}</pre>`;
    case 'rich_text_list': {
      const items = each.elements.map((item) => html`<li dir="auto">${inlines(item.elements)}</li>`);
      const indent = `indent-${Math.min(each.indent ?? 0, 2)}`;
      if (each.style === 'bullet')
        return html`<ul class="${indent}">
          ${items}
        </ul>`;
      return html`<ol class="${indent}" start="${(each.offset ?? 0) + 1}">
        ${items}
      </ol>`;
    }
  }
}

export const text = (screen: Screen, given?: Text): Content =>
  given && paragraphsOf(given).map((each) => paragraph(screen, each));
