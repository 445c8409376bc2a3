import { WebAPIRateLimitedError } from '@slack/web-api';
import { z } from 'zod';
import type { Courier, Delivery, Message } from '../../core/outbox.js';
import type { Context } from '../../flows/context.js';
import { unescaped } from '../blocks/escaping.js';
import type { Rendered } from '../blocks/layout.js';
import { say } from '../blocks/text.js';
import { share } from '../files.js';
import { render } from '../messages/render.js';
import type { Workspace } from '../workspace.js';
import { BAD_CONTENT, deliveryAfter, NOT_EDITABLE, slackError } from './errors.js';
import { Finder, type Place } from './finder.js';
import { threadFiles } from './thread-files.js';

type AboutToSend = Parameters<Courier['deliver']>[1];

const postedSchema = z.object({ channel: z.string(), ts: z.string() });

/** Posts each message once, and keeps it up to date. */
export class SlackCourier implements Courier {
  private readonly finder: Finder;

  constructor(
    private readonly context: Context,
    private readonly workspace: Workspace,
  ) {
    this.finder = new Finder(workspace);
  }

  async deliver(message: Message, aboutToSend: AboutToSend): Promise<Delivery> {
    const { topic, doubt, key, posted } = message;
    try {
      await this.workspace.identity();
    } catch (error) {
      return deliveryAfter(error);
    }
    // Outside the try: what fails here is our fault and this message's alone, not Slack's.
    const content =
      topic.kind === 'files'
        ? await threadFiles(this.context, topic.candidate)
        : await render({ context: this.context, workspace: this.workspace }, message);

    try {
      const place = await this.placeOf(message);
      const ts = doubt && (await this.finder.find(place, { key, ...doubt, except: posted?.ts }));
      if (ts) return { result: 'delivered', posted: { channel: place.channel, ts }, adopted: topic.kind !== 'files' };
      if (Array.isArray(content)) await share(this.workspace, place, content, aboutToSend);
      else if (content)
        return { result: 'delivered', posted: await this.sendOrSimplify(message, place, content, aboutToSend) };
      return { result: 'delivered' };
    } catch (error) {
      if (!(error instanceof WebAPIRateLimitedError)) this.finder.startOver(key);
      return deliveryAfter(error);
    }
  }

  private async placeOf({ parent, posted, recipient }: Message): Promise<Place> {
    const [above] = parent === null ? [] : await this.context.store.outbox.byIds([parent]);
    return {
      channel: posted?.channel ?? above?.posted?.channel ?? (await this.workspace.channelFor(recipient)),
      thread: above?.posted?.ts,
    };
  }

  /** Blocks that Slack refuses are a bug of ours, which must not cost anybody the alert. */
  private async sendOrSimplify(
    message: Message,
    place: Place,
    rendered: Rendered,
    aboutToSend: AboutToSend,
  ): Promise<z.output<typeof postedSchema>> {
    try {
      return await this.send(message, place, rendered, aboutToSend);
    } catch (error) {
      if (!BAD_CONTENT.test(slackError(error) ?? '')) throw error;
      this.context.log.error(
        { err: error, message: message.id },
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
    { channel, thread }: Place,
    rendered: Rendered,
    aboutToSend: AboutToSend,
  ): Promise<z.output<typeof postedSchema>> {
    const { chat } = this.workspace.client;
    const blocks = rendered.blocks.map((block, index) => (index === 0 ? { ...block, block_id: key } : block));
    const content = { channel, text: rendered.text, blocks, parse: 'none' } as const;
    if (posted) {
      try {
        await chat.update({ ...content, ts: posted.ts });
        return posted;
      } catch (error) {
        if (!NOT_EDITABLE.test(slackError(error) ?? '')) throw error;
      }
    }

    await aboutToSend();
    const post = {
      ...content,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
      metadata: { event_type: 'smallprint_message', event_payload: { key } },
    };
    if (thread === undefined) return postedSchema.parse(await chat.postMessage(post));
    const reply = { ...post, thread_ts: thread };
    return postedSchema.parse(
      await chat.postMessage(topic.kind === 'returned' ? { ...reply, reply_broadcast: true } : reply),
    );
  }
}
