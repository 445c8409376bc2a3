import type { Bot } from '../../app.js';
import type { SourceChanges } from '../../core/declared.js';
import type { Actor } from '../../core/records.js';
import { setClaim } from '../../flows/claims.js';
import { addSource } from '../../flows/sources.js';
import type { Samples } from '../../sandbox/samples/index.js';

/** The claim that our own sample page states. */
export const OUR_CLAIM = 'acme-fibre-500';

const DEMO: Actor = { via: 'cli', name: 'The demo', user: 'demo' };

/** Three sources and two claims. Their first versions are left for the visitor to accept. */
export async function seed(bot: Bot, { offer, secondOffer, regulator, ourPage }: Samples): Promise<void> {
  const about = ({ url, name, partner }: typeof offer): SourceChanges => ({ url, name, partner });
  const sources: SourceChanges[] = [
    {
      id: 'regulator',
      url: regulator.url,
      name: regulator.name,
      runbook: 'Read the new document. If it bears on how we advertise, update the checklist.',
      rule: { watch: 'sentinels', items: '#documents tbody tr', key: '.reference', context: ['.title', '.published'] },
    },
    {
      id: 'borealis-weekday',
      ...about(secondOffer),
      rule: { anchors: secondOffer.name, fields: { discount: { pattern: 'save (.+?)(?: on |[.,]? ?$)' } } },
    },
    {
      id: 'acme-summer',
      ...about(offer),
      runbook: 'Check the price, the trial and the term on our page.',
      rule: { anchors: offer.name },
    },
  ];
  // A run for each, so that each has a card of its own.
  for (const source of sources) {
    await addSource(bot.context, source, DEMO);
    await bot.tick();
  }
  const fibre = { id: OUR_CLAIM, name: ourPage.name, page: ourPage.url };
  await setClaim(bot.context, { ...fibre, sources: ['acme-summer'] }, DEMO);
  await setClaim(
    bot.context,
    { id: 'borealis-weekday-stay', sources: ['borealis-weekday'], values: { discount: '20%' } },
    DEMO,
  );
  await bot.deliver();
}
