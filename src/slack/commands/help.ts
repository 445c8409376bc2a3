import { actions, commandButton, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, code, paragraph, rich } from '../blocks/text.js';

export interface Usage {
  name: string;
  takes: string;
  does: string;
}

export function help(usages: Usage[], mistake?: { typed: string; perhaps: string | undefined }): Rendered {
  const opening = mistake
    ? paragraph(
        `There is no command “${mistake.typed}”.`,
        mistake.perhaps !== undefined && ' Did you mean ',
        code(mistake.perhaps ?? ''),
        mistake.perhaps !== undefined && '?',
      )
    : paragraph(bold('Smallprint'), ' watches pages and brings each change here. You decide; it never does.');
  return message('How to use /monitor', [
    rich(
      opening,
      bullets(usages.map(({ name, takes, does }) => [code(`/monitor ${name}${takes && ` ${takes}`}`), ` ${does}`])),
    ),
    small('For a source, type any part of its name, address or id.'),
    actions(commandButton('Watch a page', 'add', { style: 'primary' }), commandButton('Show the queue', 'pending')),
  ]);
}
