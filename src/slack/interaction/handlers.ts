import type { ModalView } from '@slack/types';
import type { Rendered } from '../blocks/layout.js';
import type { SlackContext } from '../context.js';
import type { Permissions, Person, Right } from '../permissions.js';
import type { Form } from './form.js';

/** The running bot, as far as a request deals with it. */
export interface Runner {
  /** Starts a run without waiting for the next tick. */
  loadSoon: () => void;
  stopping: AbortSignal;
}

/** One click, command or submission, by a person who has the right to it. */
export interface Interaction extends SlackContext, Runner {
  person: Person;
  permissions: Permissions;
  /** The dialog that it came from, if any. */
  form: Form;
}

/** Work that takes too long to wait for: `meanwhile` is shown until it ends, and it may show its progress. */
export interface Deferred<Shown> {
  meanwhile: Shown;
  work: (show: (progress: Shown) => Promise<void>) => Promise<Shown>;
}

/** What a person gets to see: a dialog, a message for them alone, or nothing but the effect. */
export type Reply = ModalView | Rendered | Deferred<ModalView> | Deferred<Rendered> | null;

export interface Click {
  right: Right;
  handle(interaction: Interaction, value: string): Reply | Promise<Reply>;
}

/** Submitting always takes the right to act. Null closes the dialog. */
export type Submit = (interaction: Interaction) => Submitted | Promise<Submitted>;
type Submitted = ModalView | Deferred<ModalView> | null;

/** A part of the app: its handlers by action id and by callback id. */
export interface Handlers {
  clicks?: Record<string, Click>;
  submits?: Record<string, Submit>;
}

export function isDialog(shown: ModalView | Rendered): shown is ModalView {
  return 'type' in shown;
}
