import type { MessageMetadata } from '@slack/types';
import { fingerprint } from '../../core/fingerprint.js';
import type { DeliveryResult, Message, Posted } from '../../core/outbox.js';
import { isPersonId } from '../../core/slack-ids.js';
import type { Context } from '../../flows/context.js';
import type { Outgoing, Sender } from '../../flows/deliver.js';
import { unescaped } from '../blocks/escaping.js';
import { type Rendered, UNADORNED } from '../blocks/layout.js';
import { say } from '../blocks/text.js';
import { render } from '../messages/render.js';
import { refusedBlocks, slackError } from '../slack-error.js';
import { share } from '../upload.js';
import type { Workspace } from '../workspace.js';
import { BAD_CONTENT, concernsChannel, deliveryAfter, isRateLimit, NOT_EDITABLE, THREAD } from './errors.js';
import { type Destination, MessageFinder } from './message-finder.js';
import { threadFiles } from './thread-files.js';

type AboutToSend = Outgoing['aboutToSend'];

/** What lets the finder recognise a post. */
export function labelled(key: string): { metadata: MessageMetadata } {
  return { metadata: { event_type: 'smallprint_message', event_payload: { key } } };
}

/** Posts each message once, and keeps it up to date. */
export class SlackSender implements Sender {
  private readonly finder: MessageFinder;

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
  ) {
    this.finder = new MessageFinder(workspace);
  }

  async deliver({ message, view, parent: above, aboutToSend, aboutToEdit }: Outgoing): Promise<DeliveryResult> {
    const { topic, doubt, key } = message;
    try {
      await this.workspace.identity();
    } catch (error) {
      return deliveryAfter(error, topic.kind);
    }
    // Outside the try: what fails here is our fault and this message's alone, not Slack's.
    const content =
      view?.kind === 'files'
        ? threadFiles(view.texts, this.context.calendar)
        : view && (await render({ context: this.context, workspace: this.workspace }, view));

    try {
      const place = await this.placeOf(message, above);
      const ts = doubt && (await this.finder.find(place, { key, ...doubt }));
      if (ts) return { result: 'delivered', posted: { channel: place.channel, ts }, adopted: topic.kind !== 'files' };
      if (Array.isArray(content)) await share(this.workspace, place, content, aboutToSend);
      if (Array.isArray(content) || !content) return { result: 'delivered' };
      const shown = fingerprint(JSON.stringify(content));
      if (message.posted && !(await aboutToEdit(shown))) return { result: 'delivered', shown };
      return { result: 'delivered', shown, posted: await this.sendOrSimplify(message, place, content, aboutToSend) };
    } catch (error) {
      if (!isRateLimit(error)) this.finder.startOver(key);
      const name = slackError(error) ?? '';
      if (NOT_EDITABLE.test(name) && message.posted) return { result: 'lost' };
      if (!concernsChannel(name) || !this.hasMoved(above ?? message)) return deliveryAfter(error, topic.kind);
      // Nobody is going to repair a channel that was given up. The remark redraws the card, which then moves.
      return above ? { result: 'delivered', remark: `Slack refuses the channel (${name}).` } : { result: 'lost' };
    }
  }

  rested(): Promise<void> {
    return this.workspace.posts.rested();
  }

  private async placeOf({ posted, recipient }: Message, above: Message | undefined): Promise<Destination> {
    return {
      channel: posted?.channel ?? above?.posted?.channel ?? (await this.workspace.channelFor(recipient)),
      thread: above?.posted?.ts,
    };
  }

  /** Whether it was posted in another channel than it would go to now. */
  private hasMoved({ posted, recipient }: Message): boolean {
    const wanted = recipient ?? this.workspace.settings.channel;
    return posted !== null && !isPersonId(wanted) && posted.channel !== wanted;
  }

  /** Blocks that Slack refuses are a bug of ours, which must not cost anybody the alert. */
  private async sendOrSimplify(
    message: Message,
    place: Destination,
    rendered: Rendered,
    aboutToSend: AboutToSend,
  ): Promise<Posted> {
    try {
      return await this.send(message, place, rendered, aboutToSend);
    } catch (error) {
      if (!BAD_CONTENT.test(slackError(error) ?? '')) throw error;
      this.context.log.error(
        { err: error, message: message.id, refused: refusedBlocks(error, rendered.blocks) },
        'Slack refused our blocks, so a bare version is sent',
      );
      const blocks = [
        say(unescaped(rendered.text), '\nSlack would not show more of this message.'),
        ...rendered.blocks.filter(({ type }) => type === 'actions'),
      ];
      return this.send(message, place, { ...rendered, blocks }, aboutToSend);
    }
  }

  private async send(
    { key, posted, topic }: Message,
    { channel, thread }: Destination,
    rendered: Rendered,
    aboutToSend: AboutToSend,
  ): Promise<Posted> {
    const { workspace } = this;
    const blocks = rendered.blocks.map((block, index) => (index === 0 ? { ...block, block_id: key } : block));
    const content = { channel, text: rendered.text, blocks, parse: 'none' } as const;
    if (posted) {
      await workspace.client.chat.update({ ...content, ts: posted.ts });
      return posted;
    }

    const post = { ...content, ...UNADORNED, ...labelled(key) };
    if (thread === undefined) return workspace.post(post, aboutToSend);
    const reply = { ...post, thread_ts: thread };
    const alerts =
      ['returned', 'lasted', 'taken_back'].includes(topic.kind) || (topic.kind === 'joined' && topic.broadcast);
    if (!alerts) return workspace.post(reply, aboutToSend);
    return workspace.post({ ...reply, reply_broadcast: true }, aboutToSend).catch((error: unknown) => {
      if (!THREAD.test(slackError(error) ?? '')) throw error;
      // It was meant to show in the channel anyway.
      return workspace.post(post);
    });
  }
}
