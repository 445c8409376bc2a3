import type { KnownBlock } from '@slack/types';
import { failuresInWords } from '../../../core/document-words.js';
import { documentKey, hasFailed, type LinkedDocument } from '../../../core/documents.js';
import { chunks, distinct } from '../../../core/lists.js';
import type { Link } from '../../../core/reading.js';
import type { Rule } from '../../../core/rule.js';
import { clip, counted } from '../../../core/words.js';
import type { Preview } from '../../../flows/preview.js';
import { input } from '../../blocks/inputs.js';
import { type Blocks, option, small } from '../../blocks/layout.js';
import { bold, say } from '../../blocks/text.js';
import type { Form } from '../../interaction/form.js';

/** Slack's limit for one group. */
const BOXES_A_GROUP = 10;
const MOST_LISTED = 30;

export const isDocumentInput = (name: string): boolean => /^documents\d$/.test(name);
const isTicked = ({ ignored, unasked }: Partial<LinkedDocument>): boolean => !ignored && !unasked;

function linksIn(preview: Preview | undefined): (Link | LinkedDocument)[] {
  if (preview?.kind !== 'survey' || preview.survey.reading.outcome !== 'text') return [];
  return preview.documents.length > 0 ? preview.documents : (preview.survey.reading.links ?? []);
}

/** A checkbox for each document that the page links to. */
export function documentChoice(preview: Preview | undefined): Blocks {
  const links = linksIn(preview);
  const failures = failuresInWords(preview?.kind === 'survey' ? preview.documents.filter(hasFailed) : []);
  return [
    ...chunks(links.slice(0, MOST_LISTED), BOXES_A_GROUP).map(checkboxes),
    small(links.length > MOST_LISTED && `And ${counted(links.length - MOST_LISTED, 'more document')}.`),
    failures !== null && say(bold('Not all of it can be watched. '), clip(failures, 800)),
  ];
}

function checkboxes(links: Link[], group: number): KnownBlock {
  const boxOf = (link: Link): ReturnType<typeof option> =>
    option(link.words, documentKey(link), link.address.replace(/^https?:\/\//, ''));
  const ticked = links.filter(isTicked).map(boxOf);
  return input(
    `documents${group}`,
    group === 0 ? 'Watch its documents too' : 'More documents',
    { type: 'checkboxes', options: links.map(boxOf), ...(ticked.length > 0 && { initial_options: ticked }) },
    { optional: true, action: 'source_documents' },
  );
}

/** The rule's keys for the boxes as they now stand. A tick allows no host: that takes the button that names it. */
export function chosenDocuments(form: Form, preview: Preview | undefined, rule: Rule): Record<string, unknown> {
  const ticked = form.names.filter(isDocumentInput).flatMap((name) => form.choices(name));
  const links = linksIn(preview).slice(0, MOST_LISTED);
  // The boxes on show are another page's if the address has been edited since.
  if (!ticked.every((key) => links.some((link) => documentKey(link) === key))) return {};
  const wanted = links.filter((link) => ticked.includes(documentKey(link)));
  const startsFollowing = wanted.some(({ ignored }) => ignored === 'by_default');
  const unwanted = links.filter(
    (link) => !wanted.includes(link) && (isTicked(link) || (startsFollowing && link.ignored === 'by_default')),
  );
  const unfollowed = (rule.unfollow ?? []).filter((address) => !wanted.some((link) => link.address === address));
  const follow =
    wanted.length > 0 && (startsFollowing || !rule.follow) ? [...(rule.follow ?? []), 'documents'] : rule.follow;
  return {
    follow: distinct(follow ?? []),
    unfollow: distinct([...unfollowed, ...unwanted.map(({ address }) => address)]),
  };
}
