import { LRUCache } from 'lru-cache';
import { Refusal } from '../../core/refusal.js';
import { actions, type Blocks, button, commandButton, divider, section } from '../blocks/layout.js';
import { plain, present } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import type { Permissions } from '../permissions.js';
import { EVERYTHING, facetFrom, facetOption } from './facets.js';
import { overview } from './overview.js';
import { queueOf } from './queue.js';

/** With the shorter lists that follow it, this stays under Slack's 100 blocks. */
const MOST_TO_REVIEW = 36;

/** App Home: each person's queue. */
export class Home {
  /** The filter of those who have had it open, and whose Home therefore follows what they do. */
  private readonly filters = new LRUCache<string, string>({ max: 1000 });
  /** The latest drawing for each person, so that an earlier one cannot overtake it. */
  private readonly drawing = new Map<string, Promise<void>>();

  constructor(
    private readonly slack: SlackContext,
    private readonly permissions: Permissions,
  ) {}

  filter(user: string, value: string | undefined): Promise<void> {
    this.filters.set(user, value ?? '');
    return this.refresh(user);
  }

  async refresh(user: string): Promise<void> {
    if (!this.filters.has(user)) return;
    const publish = (): Promise<void> => this.publish(user);
    const drawn = (this.drawing.get(user) ?? Promise.resolve()).then(publish, publish);
    this.drawing.set(user, drawn);
    await drawn.finally(() => this.drawing.get(user) === drawn && this.drawing.delete(user));
  }

  private async publish(user: string): Promise<void> {
    const filter = this.filters.get(user) ?? '';
    const blocks = await this.blocks(user, filter).catch((error: unknown): Blocks => {
      if (error instanceof Refusal) return [section(error.message)];
      throw error;
    });
    await this.slack.workspace.client.views.publish({
      user_id: user,
      view: { type: 'home', private_metadata: filter, blocks: present(blocks) },
    });
  }

  private async blocks(user: string, filter: string): Promise<Blocks> {
    await this.permissions.require(user, 'read');
    const facet = facetFrom(filter);
    const [totals, queue] = await Promise.all([
      overview(this.slack.context),
      queueOf(this.slack.context, user, facet, MOST_TO_REVIEW),
    ]);
    const initial_option = facet ? facetOption(facet) : EVERYTHING;
    return [
      ...totals,
      actions(
        commandButton('Watch a page', 'add', { style: 'primary' }),
        commandButton('Import', 'import'),
        commandButton('Claims', 'claims'),
        commandButton('Help', 'help'),
        button('Refresh', 'home_filter_again', initial_option.value ?? ''),
      ),
      actions({
        type: 'external_select',
        action_id: 'home_filter',
        placeholder: plain('Filter by partner or tag'),
        min_query_length: 0,
        initial_option,
      }),
      divider,
      ...queue(MOST_TO_REVIEW),
    ];
  }
}
