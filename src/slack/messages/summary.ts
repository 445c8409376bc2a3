import type { Calendar } from '../../core/calendar.js';
import type { Summary } from '../../core/summary.js';
import { clip } from '../../core/words.js';
import { summaryInWords } from '../../present/summary.js';
import { actions, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, paragraph, rich, say } from '../blocks/text.js';

const MOST_IN_A_SECTION = 15;

export function renderSummary(summary: Summary, calendar: Calendar): Rendered {
  const { totals, period, sections, closing, chain } = summaryInWords(summary, calendar);
  const { open, followUps, failing } = summary.still;
  return fitted(MOST_IN_A_SECTION, (most) =>
    message(`Daily summary: ${totals}`, [
      say(bold('Daily summary: '), totals, period !== null && `\n${period}`),
      ...sections.map(({ title, count, lines }) => {
        const shown = lines
          .slice(0, most)
          .map(({ name, text }) => [name !== null && `${clip(name, 60)}: `, clip(text, 250)]);
        return rich(
          paragraph(bold(`${title} (${count})`)),
          bullets(count > shown.length ? [...shown, [`and ${count - shown.length} more`]] : shown),
        );
      }),
      open + followUps + failing > 0 && actions(commandButton('Show the queue', 'pending')),
      small(closing, chain),
    ]),
  );
}
