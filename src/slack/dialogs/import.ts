import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { Refusal } from '../../core/refusal.js';
import { isLoaded } from '../../core/schedule.js';
import { clip, nameOf } from '../../core/words.js';
import { type ImportReport, importSources } from '../../flows/import.js';
import { importInWords, ruleInWords } from '../../present/import.js';
import { fileInput } from '../blocks/inputs.js';
import { type Blocks, modal, section, small } from '../blocks/layout.js';
import { bold, bullets, paragraph, rich } from '../blocks/text.js';
import { type Attached, attachedSchema, download } from '../download.js';
import type { Deferred, Handlers, Interaction } from '../interaction/handlers.js';

const MOST_LISTED = 60;

export function importDialog(problem?: string): ModalView {
  const formats =
    'A spreadsheet (.xlsx or CSV) with a column of addresses, a plain list, or a file from urlwatch, changedetection.io or Open Terms Archive.';
  return modal(
    'Import',
    [
      problem !== undefined && section(problem),
      fileInput('file', 'File', { hint: formats }),
      small('You will see what would happen before anything is imported.'),
    ],
    {},
    { label: 'Next', handler: 'import_preview' },
  );
}

const progress = (text: string): ModalView => modal('Import', [section(text)]);

/** The file stays with Slack between the two steps, so that any replica can take the second. */
function working(interaction: Interaction, file: Attached, dryRun: boolean): Deferred<ModalView> {
  const { context, workspace, person, loadSoon } = interaction;
  return {
    meanwhile: progress(`${dryRun ? 'Reading' : 'Importing'} ${clip(file.name, 100)}…`),
    async work(show) {
      let shown = Promise.resolve();
      const onProgress = (stored: number, total: number): void => {
        if (stored < total)
          shown = shown.then(() => show(progress(`Importing: ${stored} of ${total}…`))).catch(() => undefined);
      };
      try {
        const report = await importSources(
          context,
          await download(workspace, file),
          { dryRun, skipBad: true, folder: null, onProgress },
          person,
        );
        await shown;
        if (report.done) loadSoon();
        return reportOn(report, file);
      } catch (error) {
        if (error instanceof Refusal) return importDialog(error.message);
        throw error;
      }
    },
  };
}

function reportOn({ format, notes, entries, claims, partners, done }: ImportReport, file: Attached): ModalView {
  const bad = entries.flatMap((entry) => (entry.action === 'bad' ? `${entry.where}: ${entry.message}` : []));
  const good = entries.flatMap((entry) => (entry.action === 'add' || entry.action === 'update' ? entry.spec : []));
  const notesOn = (some: typeof entries): string[] =>
    some.flatMap(({ where, notes: own }) => own.map((note) => `${where}: ${note}`));
  const blocks = [
    section(`${format}: ${importInWords(entries, done)}`),
    done &&
      entries.some((entry) => entry.action === 'add' && isLoaded(entry.spec)) &&
      section(
        'The new pages are loaded next, unless they are paused or checked by hand, and what is to be reviewed comes to the channel.',
      ),
    ...listing(done ? 'Skipped' : 'These cannot be imported', bad),
    ...listing('Existing sources', notesOn(entries.filter(({ action }) => action === 'update'))),
    ...listing('Notes', [...notes, ...notesOn(entries.filter(({ action }) => action !== 'update'))]),
    ...listing(
      done ? 'Imported' : 'To be imported',
      good.map((spec) => `${clip(nameOf(spec), 60)} (${ruleInWords(spec.rule)})`),
    ),
  ];
  const label = bad.length > 0 ? 'Skip bad rows and import' : 'Import';
  return modal(
    'Import',
    blocks,
    { file },
    done || good.length + claims + partners === 0 ? undefined : { label, handler: 'import' },
  );
}

function listing(title: string, items: string[]): Blocks {
  const shown = items.slice(0, MOST_LISTED).map((item) => [clip(item, 300)]);
  const rest =
    items.length > shown.length &&
    `And ${items.length - shown.length} more. “smallprint import --dry-run” lists them all.`;
  return items.length === 0 ? [] : [rich(paragraph(bold(title)), bullets(shown)), small(rest)];
}

export const importHandlers: Handlers = {
  submits: {
    import_preview(interaction) {
      const file = interaction.form.file('file');
      if (!file) throw new Refusal('invalid', 'Choose a file.', 'file');
      return working(interaction, file, true);
    },
    import: (interaction) =>
      working(interaction, interaction.form.state(z.object({ file: attachedSchema })).file, false),
  },
};
