import { LIMITS } from '../blocks/limits.js';
import type { ViewContent } from '../blocks/surfaces.js';
import { ApiMisuse } from '../errors.js';
import { newId } from '../ids.js';
import type { Message } from './messages.js';
import { carryOver, type Values } from './values.js';

/** Never altered, like a message. */
export type View = ViewContent & {
  readonly id: string;
  readonly hash: string;
  readonly root_view_id: string;
  readonly previous_view_id: string | null;
  /** Whose screen it is on. */
  readonly viewer: string;
};
export type Modal = Extract<View, { type: 'modal' }>;

export type Surface = Message | View;
export const isView = (surface: Surface): surface is View => 'hash' in surface;

/** Each person's Home tab and stack of modals, and what they have entered anywhere. */
export class Views {
  /** In the order of opening, so a person's last modal is the one on top. */
  readonly #open = new Map<string, View>();
  readonly #values = new Map<string, Values>();
  /** Of the latest submission: view id, then block id. */
  readonly errors = new Map<string, Map<string, string>>();

  constructor(private readonly changed: () => void) {}

  get(id: string): View | undefined {
    return this.#open.get(id);
  }

  home(viewer: string): View | undefined {
    return [...this.#open.values()].find((view) => view.viewer === viewer && view.type === 'home');
  }

  stack(viewer: string): Modal[] {
    return [...this.#open.values()].filter((view): view is Modal => view.viewer === viewer && view.type === 'modal');
  }

  /** Puts a modal on top of the stack, or the first Home tab in its place. */
  add(viewer: string, content: ViewContent): View {
    const below = content.type === 'modal' ? this.stack(viewer) : [];
    if (below.length >= LIMITS.viewStack) throw new ApiMisuse('push_limit_reached');
    const id = newId('V');
    return this.#show({
      ...content,
      id,
      viewer,
      hash: newId(),
      root_view_id: below[0]?.id ?? id,
      previous_view_id: below.at(-1)?.id ?? null,
    });
  }

  update({ id, viewer, root_view_id, previous_view_id }: View, content: ViewContent): View {
    this.errors.delete(id);
    return this.#show({ ...content, id, viewer, hash: newId(), root_view_id, previous_view_id });
  }

  close(...views: View[]): void {
    for (const { id } of views) for (const map of [this.#open, this.#values, this.errors]) map.delete(id);
    this.changed();
  }

  /** What a person has in the fields of a surface. The map is live: set a value in it. */
  valuesOf(viewer: string, surface: Surface): Values {
    const key = isView(surface) ? surface.id : `${viewer} ${surface.ts} ${surface.edits}`;
    const values = this.#values.get(key) ?? carryOver(surface.blocks);
    if (values.size > 0) this.#values.set(key, values);
    return values;
  }

  #show(view: View): View {
    this.#open.set(view.id, view);
    this.#values.set(view.id, carryOver(view.blocks, this.#values.get(view.id)));
    this.changed();
    return view;
  }
}
