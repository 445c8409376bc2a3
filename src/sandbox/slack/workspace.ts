import { type Clock, type Instant, SECOND } from '../../core/time.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { Events } from './delivery/events.js';
import { Faults } from './faults.js';
import { newSecret } from './ids.js';
import type { Manifest } from './manifest.js';
import { type Readable, textOf } from './reading/text.js';
import { Changes, type Condition } from './state/changes.js';
import { Directory } from './state/directory.js';
import { ExpiringIds, RESPONSE_URL, TRIGGER } from './state/expiring-ids.js';
import type { SlackFile, Upload } from './state/files.js';
import { type Message, Messages } from './state/messages.js';
import { Views } from './state/views.js';

/** Something that the app did and a correct app never does. */
export interface Violation {
  kind: 'refused' | 'broadcast' | 'unfurl' | 'missed_ack' | 'late_ack' | 'too_fast';
  /** The method or the payload. */
  where: string;
  detail: string;
}

export interface Call {
  method: string;
  args: Record<string, unknown>;
  /** Null if it succeeded. */
  error: string | null;
}

/** Where a `response_url` leads. */
export interface Origin {
  user: string;
  channel: string;
  /** The message that was clicked. */
  message?: Message;
}

/** All that the stand-in knows, shared by its API, its deliveries and the people who act in it. */
export class Workspace {
  readonly credentials = {
    botToken: `xoxb-sample-${newSecret()}`,
    appToken: `xapp-sample-${newSecret()}`,
    signingSecret: newSecret(),
  };
  readonly changes = new Changes();
  readonly views = new Views(this.changes.announce);
  readonly files = new Map<string, SlackFile>();
  readonly uploads = new Map<string, Upload>();
  readonly violations: Violation[] = [];
  readonly calls: Call[] = [];
  readonly directory: Directory;
  readonly messages: Messages;
  readonly triggers: ExpiringIds<string>;
  readonly responseUrls: ExpiringIds<Origin>;
  readonly faults: Faults;
  readonly dispatcher: Dispatcher;
  readonly events: Events;
  /** `http://127.0.0.1:PORT`, once it listens. */
  origin = '';
  isDown = false;
  isTokenRevoked = false;
  readonly #lastCalls = new Map<string, Instant>();

  constructor(
    readonly clock: Clock,
    readonly manifest: Manifest,
    /** How long, in real milliseconds, to wait for anything. */
    readonly timeoutMs: number,
    private readonly paceClock?: Clock,
  ) {
    this.directory = new Directory(manifest.features.bot_user.display_name);
    this.messages = new Messages(clock, this.changes.announce);
    this.triggers = new ExpiringIds(clock, TRIGGER);
    this.responseUrls = new ExpiringIds(clock, RESPONSE_URL);
    this.faults = new Faults(clock);
    this.dispatcher = new Dispatcher(this);
    this.events = new Events(this);
  }

  hasScope(scope: string): boolean {
    return this.manifest.oauth_config.scopes.bot.includes(scope);
  }

  violate(kind: Violation['kind'], where: string, detail: string): void {
    this.violations.push({ kind, where, detail });
    this.changes.announce();
  }

  /** Slack takes such a call, but does not promise to show it. */
  checkPace(method: string, channelOrView: string): void {
    if (!this.paceClock) return;
    const now = this.paceClock.now();
    const gap = now - (this.#lastCalls.get(channelOrView) ?? -Infinity);
    if (gap < SECOND) this.violate('too_fast', method, `${gap} ms after the last call for ${channelOrView}`);
    this.#lastCalls.set(channelOrView, now);
  }

  textOf(readable: Readable): string {
    return textOf(readable, { directory: this.directory, timeZone: 'UTC' });
  }

  /** Fails with what was awaited and what is on the screens instead. */
  async until<Value>(condition: Condition<Value>, awaited: string): Promise<Value> {
    const value = await this.changes.until(condition, this.timeoutMs);
    if (value !== null) return value;
    const dialogs = [...this.directory.people.keys()].flatMap((id) => this.views.stack(id).slice(-1));
    const report = [
      `Waited in vain for ${awaited}`,
      ...this.violations.map(({ kind, where, detail }) => `Violation (${kind}) in ${where}: ${detail}`),
      ...this.messages
        .all()
        .slice(-5)
        .map((message) => `Message in ${message.channel}:\n${this.textOf(message)}`),
      ...dialogs.map((dialog) => `Dialog of ${dialog.viewer}:\n${this.textOf(dialog)}`),
    ];
    throw new Error(report.join('\n\n'));
  }
}
