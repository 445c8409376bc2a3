import { html, type Html } from '../html.js';
import { sitePage } from './layout.js';

export interface Notice {
  reference: string;
  title: string;
  /** As 2026-03-02. */
  published: string;
}

export const REGULATOR = {
  url: 'https://www.regulator.example/guidance',
  name: 'Guidance of the Office for Fair Offers',
} as const;

/** Newest first. */
export const NOTICES: Notice[] = [
  { reference: 'G-104', title: 'Showing the full price of a subscription', published: '2025-11-18' },
  { reference: 'G-103', title: 'Cooling-off periods in online sales', published: '2025-07-02' },
  { reference: 'G-102', title: 'When an offer may be called free', published: '2025-03-24' },
  { reference: 'G-101', title: 'Footnotes and small print in advertising', published: '2024-10-09' },
];

export const noticeUrl = ({ reference }: Notice): string => `${REGULATOR.url}/${reference.toLowerCase()}.pdf`;

const row = (notice: Notice): Html =>
  html`<tr>
    <td class="reference">${notice.reference}</td>
    <td class="title"><a href="${new URL(noticeUrl(notice)).pathname}">${notice.title}</a></td>
    <td class="published">${notice.published}</td>
  </tr>`;

export const indexPage = (notices: Notice[]): string =>
  sitePage(
    'Office for Fair Offers',
    REGULATOR.name,
    html`<h1>Guidance for traders</h1>
      <p>These documents explain how we apply the rules on advertising offers. The newest come first.</p>
      <table id="documents">
        <thead>
          <tr>
            <th>Reference</th>
            <th>Title</th>
            <th>Published</th>
          </tr>
        </thead>
        <tbody>
          ${notices.map(row)}
        </tbody>
      </table>`,
  );
