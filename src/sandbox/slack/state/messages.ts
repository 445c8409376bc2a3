import type { Clock, Instant } from '../../../core/time.js';
import type { Block } from '../blocks/blocks.js';
import type { SlackFile } from './files.js';

export interface Metadata {
  event_type: string;
  event_payload: Record<string, unknown>;
}

/** Never altered: an edit stores a new copy, so an old one still shows what a person saw before. */
export interface Message {
  readonly channel: string;
  readonly ts: string;
  readonly user: string;
  readonly text: string;
  readonly blocks?: Block[];
  readonly thread_ts?: string;
  readonly reply_broadcast?: boolean;
  readonly metadata?: Metadata;
  readonly files?: SlackFile[];
  /** How often it was edited or redrawn. */
  readonly edits: number;
  readonly editedTs?: string;
  /** Who alone sees an ephemeral message. */
  readonly onlyFor?: string;
  /** When history and replies begin to list it. */
  readonly listedFrom?: Instant;
}

export type Draft = Omit<Message, 'ts' | 'edits'>;

/** Every message of the workspace, oldest first. */
export class Messages {
  readonly #byTs = new Map<string, Message>();
  readonly #replies = new Map<string, string[]>();
  #microseconds = 0;

  constructor(
    private readonly clock: Clock,
    private readonly changed: () => void,
  ) {}

  /** Unique and rising, even while the clock stands still. */
  nextTs(): string {
    this.#microseconds = Math.max(this.#microseconds + 1, Math.floor(this.clock.now()) * 1000);
    return String(this.#microseconds)
      .padStart(16, '0')
      .replace(/\d{6}$/, '.$&');
  }

  add(draft: Draft): Message {
    const message = { ...draft, ts: this.nextTs(), edits: 0 };
    if (draft.thread_ts)
      this.#replies.set(draft.thread_ts, [...(this.#replies.get(draft.thread_ts) ?? []), message.ts]);
    return this.put(message);
  }

  put(message: Message): Message {
    this.#byTs.set(message.ts, message);
    this.changed();
    return message;
  }

  remove({ ts }: Message): void {
    this.#byTs.delete(ts);
    this.changed();
  }

  get(ts: string): Message | undefined {
    return this.#byTs.get(ts);
  }

  /** As an app may refer to it: ephemeral messages are out of its reach. */
  find(channel: string, ts: string): Message | undefined {
    const message = this.get(ts);
    return message?.channel === channel && !message.onlyFor ? message : undefined;
  }

  all(): Message[] {
    return [...this.#byTs.values()];
  }

  /** Without replies. With the ephemeral messages of `viewer`, if one is named. */
  inChannel(channel: string, viewer?: string): Message[] {
    return this.all().filter(
      (each) => each.channel === channel && (!each.thread_ts || each.reply_broadcast) && isSeenBy(each, viewer),
    );
  }

  repliesTo(ts: string, viewer?: string): Message[] {
    return (this.#replies.get(ts) ?? [])
      .flatMap((reply) => this.get(reply) ?? [])
      .filter((each) => isSeenBy(each, viewer));
  }
}

const isSeenBy = ({ onlyFor }: Message, viewer?: string): boolean => !onlyFor || onlyFor === viewer;
