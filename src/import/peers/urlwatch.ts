import { z } from 'zod';
import { validate } from '../../core/validate.js';
import { quote } from '../address.js';
import { isSet, listOf, looseText } from '../shapes.js';
import { yesOrNoIn } from '../table/cells.js';
import type { Found } from '../types.js';
import { translateEach, Translation } from './translation.js';
import { translateFilters } from './urlwatch-filters.js';

/** These files are YAML 1.1, in which `no` and `off` are false. */
const isOn = (value: unknown): boolean => isSet(typeof value === 'string' ? yesOrNoIn(value) : value);

const SCRIPTS = ['init_script', 'initialization_js'];

const jobSchema = z.looseObject(
  {
    url: z.string().nullish(),
    navigate: z.string().nullish(),
    name: looseText.nullish(),
    note: looseText.nullish(),
    tags: listOf(looseText),
  },
  'It must be a job, with keys such as url and name.',
);

/** The jobs of urlwatch or webchanges. */
export async function readJobs(jobs: unknown[]): Promise<Found> {
  const { drafts, notes } = await translateEach(
    jobs.map((job, index) => ({ where: `job ${index + 1}`, job })),
    ({ job }) => translateJob(job),
  );
  const onFile =
    'A job file has no intervals, so each source is loaded once a day. Any job_defaults of your configuration are not in it either.';
  return { format: 'urlwatch or webchanges jobs', drafts, notes: [...notes, onFile] };
}

function translateJob(job: unknown): Translation | { leftOut: string } {
  const { url, navigate, command, kind, name, note, tags, enabled, use_browser, filter, filters, ...others } = validate(
    jobSchema,
    job,
  );
  if (command !== undefined) return { leftOut: 'It runs a command, which Smallprint never does.' };

  // A fragment such as #2 only lets a job file repeat an address.
  const source = new Translation((navigate ?? url ?? '').replace(/#\d+$/, ''));
  source.name(name);
  source.tags(tags);
  if (note?.trim()) source.settings.runbook = note;
  source.settings.paused = !isOn(enabled ?? true);
  // `use_browser` may name a browser.
  source.render = Boolean(navigate) || isOn(use_browser);
  translateFilters(source, filters ?? filter);
  for (const [key] of Object.entries(others).filter(([, value]) => isOn(value))) {
    if (SCRIPTS.includes(key)) source.leaveBrowserAction(`the script in ${quote(key)}`);
    else source.leave(`the setting ${quote(key)}`);
  }
  return source;
}
