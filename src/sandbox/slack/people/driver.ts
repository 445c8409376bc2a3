import { type Control, fieldsIn } from '../blocks/blocks.js';
import { type Field, isField } from '../blocks/elements.js';
import { ImpossibleAction } from '../errors.js';
import { labelOf, type Match, matches, nameOfControl } from '../reading/text.js';
import { channels, idOf, type Person, type Ref } from '../state/directory.js';
import type { Message } from '../state/messages.js';
import { keyOf, type Value } from '../state/values.js';
import { isView, type Modal, type Surface, type View } from '../state/views.js';
import type { Workspace } from '../workspace.js';
import { closeDialog, submitDialog } from './dialogs.js';
import { attach, type Attachment, enter, isMultiple, optionNamed, valueFrom } from './entering.js';
import { findField, findTarget, type Which } from './finding.js';
import { type Actor, isExternal, openAppHome, runCommand, sendAction, suggest } from './interactions.js';
import { erase, rewrite, write } from './writing.js';

type Item = string | { id: string } | Attachment;
/** Text, an option's label or value, a person or channel, a file; a list of those; or null to empty the field. */
export type Entry = Item | readonly Item[] | null;

export interface Submitted {
  /** By the label of the field that each stands beside. Empty if there are none. */
  errors: Record<string, string>;
  /** The dialog that is open afterwards. */
  view: Modal | null;
}

const isAttachment = (item: Item): item is Attachment => typeof item === 'object' && 'content' in item;

/** A person who acts by what they see. Each action resolves once the app has acknowledged it. */
export class Driver implements Actor {
  /** The ephemeral messages that were there before the latest action, or were read since. */
  #read = new Set<Message>();

  constructor(
    readonly workspace: Workspace,
    readonly person: Person,
  ) {}

  get id(): string {
    return this.person.id;
  }

  /** The dialog on top, right now. */
  get openDialog(): Modal | null {
    return this.workspace.views.stack(this.id).at(-1) ?? null;
  }

  async command(line: string, channel: Ref = channels.main): Promise<void> {
    this.#catchUp();
    await runCommand(this, idOf(channel), line);
  }

  /** Runs a command and waits for its ephemeral answer. */
  async ask(line: string, channel?: Ref): Promise<Message> {
    await this.command(line, channel);
    return this.answer();
  }

  /** Waits for an ephemeral message that came or changed since this person's latest action, and was not yet read. */
  async answer(match: Match = ''): Promise<Message> {
    const unread = (): Message | undefined =>
      this.#ephemerals().find((each) => !this.#read.has(each) && this.#reads(each, match));
    const message = await this.workspace.until(unread, `an answer to ${this.person.name} ${String(match)}`);
    this.#read.add(message);
    return message;
  }

  /** Clicks a button, or an option of a menu or a list, on the copy given. Any confirmation is given. */
  async click(surface: Surface, name: Match, which: Which = {}): Promise<void> {
    this.#catchUp();
    const { block, element, option } = findTarget(surface, name, which);
    if (!isField(element) || !option) return sendAction(this, surface, { block, element }, option);
    const before = isMultiple(element)
      ? (this.workspace.views.valuesOf(this.id, surface).get(keyOf({ block, element }))?.options ?? [])
      : [];
    const others = before.filter(({ value }) => value !== option.value);
    return enter(
      this,
      surface,
      { block, element },
      { options: others.length < before.length ? others : [...others, option] },
    );
  }

  /** Waits for a dialog, or for one with certain text, such as that which follows a loading view. */
  dialog(match: Match = ''): Promise<Modal> {
    const shown = (): Modal | null => (this.openDialog && this.#reads(this.openDialog, match) ? this.openDialog : null);
    return this.workspace.until(shown, `a dialog of ${this.person.name} ${String(match)}`);
  }

  /** Fills in fields, in order, of the open dialog or of another surface. */
  async fill(entries: Record<string, Entry>, surface?: Surface): Promise<void> {
    this.#catchUp();
    for (const [name, entry] of Object.entries(entries)) {
      const current = surface ? this.#latest(surface) : await this.dialog();
      const control = findField(current, name);
      await enter(this, current, control, await this.#valueOf(current, control, [entry ?? []].flat()));
    }
  }

  /** Waits for a dialog that can be submitted, fills it in and submits it: `times` times at once, for an impatient person. */
  async submit(entries: Record<string, Entry> = {}, { times = 1 } = {}): Promise<Submitted> {
    await this.workspace.until(() => this.openDialog?.submit, `a dialog that ${this.person.name} can submit`);
    await this.fill(entries);
    const modal = await this.dialog();
    const outcomes = await Promise.all(Array.from({ length: times }, () => submitDialog(this, modal)));
    const errors = fieldsIn(modal.blocks).flatMap((field) =>
      outcomes
        .flatMap((outcome) => outcome.get(field.block.block_id) ?? [])
        .map((error) => [nameOfControl(field), error] as const),
    );
    return { errors: Object.fromEntries(errors), view: this.openDialog };
  }

  /** Closes the dialog on top, or `all` of them. */
  async cancel({ all = false } = {}): Promise<void> {
    closeDialog(this, await this.dialog(), all);
  }

  /** What each field of the open dialog, or of another surface, shows now: by label, several values joined by ", ". */
  values(surface: Surface | null = this.openDialog): Record<string, string> {
    if (!surface) throw new ImpossibleAction(`${this.person.name} has no dialog open.`);
    const current = this.#latest(surface);
    const values = this.workspace.views.valuesOf(this.id, current);
    const shown = ({ strings = [], options = [], files = [] }: Value = {}): string =>
      [...strings, ...options.map(({ text }) => labelOf(text)), ...files.map(({ name }) => name)].join(', ');
    return Object.fromEntries(
      fieldsIn(current.blocks).map((field) => [nameOfControl(field), shown(values.get(keyOf(field)))]),
    );
  }

  /** The labels that an external select offers for what is typed. */
  async search(field: string, query: string, surface?: Surface): Promise<string[]> {
    const current = surface ?? (await this.dialog());
    const control = findField(current, field);
    if (!isExternal(control)) throw new ImpossibleAction(`"${field}" is not an external select.`);
    return (await suggest(this, current, control, query)).map(({ text }) => labelOf(text));
  }

  /** Opens the Home tab and waits for the app to publish it anew. */
  async openHome(): Promise<View> {
    const { views } = this.workspace;
    const before = views.home(this.id);
    await openAppHome(this, 'home');
    return this.workspace.until(
      () => views.home(this.id) !== before && views.home(this.id),
      `the Home tab of ${this.person.name}`,
    );
  }

  /** Waits for the Home tab to have certain text, without opening it again. */
  home(match: Match = ''): Promise<View> {
    const shown = (): View | undefined =>
      [this.workspace.views.home(this.id)].find((view) => view && this.#reads(view, match));
    return this.workspace.until(shown, `the Home tab of ${this.person.name} ${String(match)}`);
  }

  async say(text: string, channel: Ref = channels.main): Promise<Message> {
    return write(this, idOf(channel), text);
  }

  async reply(parent: Message, text: string, file?: Attachment): Promise<Message> {
    return write(this, parent.channel, text, parent, file && attach(this, [file]).files);
  }

  async editReply(reply: Message, text: string): Promise<Message> {
    return rewrite(this, reply, text);
  }

  async deleteReply(reply: Message): Promise<void> {
    await erase(this, reply);
  }

  async #valueOf(surface: Surface, control: Control<Field>, items: Item[]): Promise<Value> {
    if (control.element.type === 'file_input') return attach(this, items.filter(isAttachment));
    const names = items.flatMap((item) => (isAttachment(item) ? [] : idOf(item)));
    if (!isExternal(control)) return valueFrom(this, control.element, names);
    return {
      options: await Promise.all(
        names.map(async (name) => optionNamed(await suggest(this, surface, control, name), name)),
      ),
    };
  }

  #latest(surface: Surface): Surface {
    return (
      (isView(surface) ? this.workspace.views.get(surface.id) : this.workspace.messages.get(surface.ts)) ?? surface
    );
  }

  #reads(surface: Surface, match: Match): boolean {
    return matches(this.workspace.textOf(surface), match);
  }

  #ephemerals(): Message[] {
    return this.workspace.messages.all().filter(({ onlyFor }) => onlyFor === this.id);
  }

  #catchUp(): void {
    this.#read = new Set(this.#ephemerals());
  }
}
