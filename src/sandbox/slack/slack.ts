import { type Clock, SECOND } from '../../core/time.js';
import { type Listening, listenOnLoopback } from '../loopback.js';
import { createApiServer } from './api/server.js';
import type { Ack } from './delivery/dispatcher.js';
import type { Sockets } from './delivery/sockets.js';
import type { Faults } from './faults.js';
import { readManifest } from './manifest.js';
import { Driver } from './people/driver.js';
import { remove } from './posting.js';
import { type Match, matches, type Readable } from './reading/text.js';
import type { Condition } from './state/changes.js';
import { APP, channels, idOf, type Person, type Ref } from './state/directory.js';
import type { SlackFile } from './state/files.js';
import type { Message } from './state/messages.js';
import { permalinkOf } from './wire.js';
import { type Call, type Violation, Workspace } from './workspace.js';

export interface SlackOptions {
  clock: Clock;
  /** If given, two posts in a channel or two updates of a view within a second on it are a violation. */
  paceClock?: Clock;
  /** The project's own `manifest.json` unless given. */
  manifest?: unknown;
  port?: number;
  /** How long to wait, in real milliseconds, for an ack or a condition. */
  timeoutMs?: number;
}

export async function startSlack({
  clock,
  paceClock,
  manifest,
  port,
  timeoutMs = 20 * SECOND,
}: SlackOptions): Promise<Slack> {
  const workspace = new Workspace(clock, readManifest(manifest), timeoutMs, paceClock);
  const listening = await listenOnLoopback(createApiServer(workspace), port);
  workspace.origin = `http://127.0.0.1:${listening.port}`;
  return new Slack(workspace, listening);
}

type MessageRef = Message | string;
const tsOf = (message: MessageRef): string => (typeof message === 'string' ? message : message.ts);

export class Slack {
  readonly apiUrl: string;
  readonly botToken: string;
  readonly appToken: string;
  readonly signingSecret: string;
  readonly faults: Faults;
  readonly sockets: Pick<Sockets, 'count' | 'refresh' | 'drop'>;
  readonly violations: Violation[];
  readonly calls: Call[];
  readonly acks: Ack[];
  readonly #drivers = new Map<string, Driver>();

  constructor(
    readonly workspace: Workspace,
    private readonly listening: Listening,
  ) {
    this.apiUrl = `${workspace.origin}/api/`;
    ({ botToken: this.botToken, appToken: this.appToken, signingSecret: this.signingSecret } = workspace.credentials);
    ({ faults: this.faults, violations: this.violations, calls: this.calls } = workspace);
    ({ sockets: this.sockets, acks: this.acks } = workspace.dispatcher);
  }

  /** The settings that point Smallprint here. */
  env(mode: 'socket' | 'http' = 'socket'): Record<string, string> {
    return {
      SLACK_API_URL: this.apiUrl,
      SLACK_BOT_TOKEN: this.botToken,
      SLACK_CHANNEL: channels.main.id,
      ...(mode === 'socket' ? { SLACK_APP_TOKEN: this.appToken } : { SLACK_SIGNING_SECRET: this.signingSecret }),
    };
  }

  /** Switches to HTTP mode, with the URLs taking turns; or, given none, back to Socket Mode. */
  deliverTo(...requestUrls: string[]): void {
    this.workspace.dispatcher.requests.urls = requestUrls;
  }

  as(ref: Ref): Driver {
    const driver = this.#drivers.get(idOf(ref)) ?? new Driver(this.workspace, this.workspace.directory.person(ref));
    this.#drivers.set(driver.id, driver);
    return driver;
  }

  /** Oldest first, without replies and ephemeral messages. */
  messages(channel: Ref = channels.main): Message[] {
    return this.workspace.messages.inChannel(idOf(channel));
  }

  /** The replies, without their parent. */
  thread(parent: MessageRef): Message[] {
    return this.workspace.messages.repliesTo(tsOf(parent));
  }

  /** The files of a message and of its thread, or all that were uploaded. */
  files(parent?: MessageRef): SlackFile[] {
    if (parent === undefined) return [...this.workspace.files.values()];
    return [this.latest(parent), ...this.thread(parent)].flatMap(({ files = [] }) => files);
  }

  ephemerals(person: Ref): Message[] {
    return this.workspace.messages.all().filter(({ onlyFor }) => onlyFor === idOf(person));
  }

  directMessages(person: Ref): Message[] {
    return this.messages(this.workspace.directory.directChannel(person));
  }

  /** The message as it is now. */
  latest(message: MessageRef): Message {
    const found = this.workspace.messages.get(tsOf(message));
    if (!found) throw new Error(`There is no message ${tsOf(message)}.`);
    return found;
  }

  permalink(message: MessageRef): string {
    return permalinkOf(this.workspace, this.latest(message));
  }

  /** Like the function `textOf`, and knows the people who were added or renamed. */
  textOf(readable: Readable): string {
    return this.workspace.textOf(readable);
  }

  /** Gives the condition's first truthy value. It is tried again whenever anything changes in this Slack. */
  until<Value>(condition: Condition<Value>, awaited = String(condition)): Promise<Value> {
    return this.workspace.until(condition, awaited);
  }

  /** Waits for a message with certain text, and gives the newest. */
  message(match: Match, channel?: Ref): Promise<Message> {
    return this.until(
      () => this.messages(channel).findLast((each) => matches(this.textOf(each), match)),
      `a message ${String(match)}`,
    );
  }

  /** Waits for a message to read a certain way, and gives that copy of it. */
  redrawn(message: MessageRef, match: Match): Promise<Message> {
    return this.until(
      () => matches(this.textOf(this.latest(message)), match) && this.latest(message),
      `a redrawn message ${String(match)}`,
    );
  }

  addPerson(name: string, role?: Person['role']): Person {
    return this.workspace.directory.addPerson(name, role);
  }

  changePerson(person: Ref, change: Partial<Omit<Person, 'id'>>): void {
    Object.assign(this.workspace.directory.person(person), change);
    this.workspace.changes.announce();
  }

  invite(channel: Ref, person: Ref = APP.userId): void {
    this.kick(channel, person);
    this.workspace.directory.channel(channel).members.push(idOf(person));
  }

  kick(ref: Ref, person: Ref = APP.userId): void {
    const channel = this.workspace.directory.channel(ref);
    channel.members = channel.members.filter((id) => id !== idOf(person));
  }

  archive(channel: Ref): void {
    this.workspace.directory.channel(channel).archived = true;
  }

  unarchive(channel: Ref): void {
    this.workspace.directory.channel(channel).archived = false;
  }

  /** As an administrator may delete anybody's. */
  async deleteMessage(message: MessageRef): Promise<void> {
    await remove(this.workspace, this.latest(message)).told;
  }

  /** Every request is cut off until `up`. Open sockets stay, unless `sockets.drop` is called too. */
  down(): void {
    this.workspace.isDown = true;
  }

  up(): void {
    this.workspace.isDown = false;
  }

  revokeToken(): void {
    this.workspace.isTokenRevoked = true;
  }

  restoreToken(): void {
    this.workspace.isTokenRevoked = false;
  }

  /** Sends the events whose next try is due, without waiting for the stand-in to notice that the clock moved. */
  retryEvents(): Promise<void> {
    return this.workspace.events.retryDue();
  }

  close(): Promise<void> {
    this.workspace.events.close();
    this.workspace.dispatcher.sockets.close();
    return this.listening.close();
  }
}
