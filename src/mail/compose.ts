import { escapeUTF8 as escaped } from 'entities';
import type { Calendar } from '../core/calendar.js';
import type { Summary } from '../core/summary.js';
import { summaryAsText, summaryInWords, type SummarySection } from '../present/summary.js';

export interface Mail {
  /** Holds only our own words and numbers, so no outside text reaches a header. */
  subject: string;
  text: string;
  html: string;
}

export function letterOf(summary: Summary, calendar: Calendar): Mail {
  const words = summaryInWords(summary, calendar);
  const { totals, period, sections, closing, chain } = words;
  const html = [
    '<!doctype html>',
    '<html lang="en"><body style="font-family: sans-serif; line-height: 1.4">',
    `<p><strong>${escaped(totals)}</strong></p>`,
    ...(period === null ? [] : [`<p>${escaped(period)}</p>`]),
    ...sections.flatMap(sectionAsHtml),
    `<p>${escaped(closing)}</p>`,
    `<p style="color: #666; font-size: small; word-break: break-all">${escaped(chain)}</p>`,
    '</body></html>',
  ];
  return {
    subject: `Smallprint, ${calendar.day(summary.at)}: ${totals}`,
    text: `${summaryAsText(words)}\n`,
    html: html.join('\n'),
  };
}

function sectionAsHtml({ title, count, lines }: SummarySection): string[] {
  const items = lines.map(
    ({ name, text }) => `${name === null ? '' : `<strong>${escaped(name)}</strong>: `}${escaped(text)}`,
  );
  if (count > lines.length) items.push(`and ${count - lines.length} more`);
  return [`<h3>${escaped(title)} (${count})</h3>`, '<ul>', ...items.map((item) => `<li>${item}</li>`), '</ul>'];
}
