import type { ModalView } from '@slack/types';
import { candidateView, type CandidateView, latestInLine } from '../../flows/views/candidates.js';
import { cardView, postedCardOf } from '../../flows/views/card.js';
import { compareTexts, textsOf } from '../../flows/views/texts.js';
import { actions, button, modal, section, small } from '../blocks/layout.js';
import { lines, link, rich, say, sourceLink } from '../blocks/text.js';
import type { Handlers, Interaction } from '../interaction/handlers.js';
import { listSchema } from '../interaction/responder.js';
import { renderCard } from '../messages/card.js';
import { figuresOf, hasMoreFigures } from '../messages/edits.js';
import { pageFrom, pager } from './paging.js';
import { redlinePages, textPages } from './redline.js';

const MOST_FIGURES = 20;

/** A card in a dialog, for App Home and the lists. It leads on to whatever has taken the candidate's place. */
async function review(interaction: Interaction, candidate: string): Promise<ModalView> {
  return cardDialog(interaction, await latestInLine(interaction.context, candidate), candidate);
}

/** The card of that very version, which alone has “Data updated” for what it has left wrong. */
async function reviewVersion(interaction: Interaction, candidate: string): Promise<ModalView> {
  return cardDialog(interaction, await candidateView(interaction.context, candidate), candidate);
}

async function cardDialog(interaction: Interaction, found: CandidateView, asked: string): Promise<ModalView> {
  const posted = await postedCardOf(interaction.context, found.candidate.id);
  const { list } = interaction.form.state(listSchema);
  return modal('Review', [
    small(found.candidate.id !== asked && 'Another version has taken that one’s place. This is its card.'),
    ...(await renderCard(interaction, await cardView(interaction.context, found))).blocks,
    posted && say(link(await interaction.workspace.permalink(posted), 'Go to its thread')),
    actions(list !== undefined && button('Back to the list', 'one_by_one', String(list))),
  ]);
}

async function showAll({ context }: Interaction, value: string): Promise<ModalView> {
  const [id, page] = pageFrom(value);
  const { source, subject, candidate } = await candidateView(context, id);
  const texts = await textsOf(context, subject, candidate);
  if (!texts) return modal('Show all', [section('Smallprint no longer keeps all that it needs to show this.')]);

  const isFirst = candidate.reference === null;
  const comparison = isFirst ? null : await compareTexts(context, texts);
  const pages = comparison ? redlinePages(comparison.edits) : textPages(texts.observed);
  // Under column heads that changed places, no edit shows them.
  const figures = page === 0 && comparison && hasMoreFigures(comparison) && figuresOf(comparison, MOST_FIGURES);
  return modal(isFirst ? 'The whole text' : 'All changes', [
    say(sourceLink(source.spec)),
    rich(lines(figures)),
    small(
      !isFirst && 'Struck-out words were removed, and bold ones added.',
      pages.length > 1 && `Page ${page + 1} of ${pages.length}.`,
    ),
    ...(pages[page] ?? [section('This change is too large to show here. Both texts are in the thread.')]),
    pager('show_all', id, page, pages.length),
    actions(button('Back to the card', 'review', id)),
  ]);
}

export const reviewHandlers: Handlers = {
  clicks: {
    review: { right: 'see', handle: review },
    review_version: { right: 'see', handle: reviewVersion },
    show_all: { right: 'see', handle: showAll },
  },
};
