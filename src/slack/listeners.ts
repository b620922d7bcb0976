import type { App } from '@slack/bolt';
import { z } from 'zod';
import type { Request } from '../service/accept.js';
import type { Answer } from '../service/answer.js';
import { digest } from '../service/digest.js';
import type { Click, Enqueue } from '../service/jobs.js';
import { CORRECTION, correctionView, detailsView, forgottenView, type CauseOption } from './blocks/modals.js';
import { slackMessageSchema, toMessage, type Identity, type SlackMessage } from './message.js';
import { fromMrkdwn } from './plain-text.js';
import type { Call } from './web-api.js';

export interface Desk {
  accept: (request: Request) => Promise<void>;
  enqueue: Enqueue;
  answerIn: (id: string, channel: string) => Promise<Answer | undefined>;
  causes: CauseOption[];
  /** For how many days a correction is kept. Absent: it is not kept. */
  keepDays?: number;
}

const person = z.object({ id: z.string(), team_id: z.string().optional() });
const eventSchema = z.object({
  channel: z.string(),
  subtype: z.string().optional(),
  message: z.unknown().optional(),
});
const interactionSchema = z.object({
  user: person,
  channel: z.object({ id: z.string() }),
  trigger_id: z.string().default(''),
  response_url: z.string().optional(),
});
const buttonSchema = interactionSchema.extend({
  container: z
    .object({
      message_ts: z.string().optional(),
      thread_ts: z.string().optional(),
      is_ephemeral: z.boolean().optional(),
    })
    .default({}),
  message: z.object({ thread_ts: z.string().optional() }).optional(),
  actions: z.tuple([
    z.object({ action_id: z.string(), value: z.string().default(''), action_ts: z.string().optional() }),
  ]),
});
const modalOriginSchema = z.object({
  subject: z.string(),
  channel: z.string(),
  threadTs: z.string().optional(),
  responseUrl: z.string().optional(),
});

/** The subtypes that are someone writing to us. `file_share` is an upload. */
const SPOKEN = [undefined, 'file_share', 'thread_broadcast'];
const QUEUED_ACTIONS = ['fix', 'confirm', 'cancel', 'undo', 'choose', 'check-again'] as const;

/** Each listener validates its payload, stores a job, and only then lets Slack be acknowledged. */
export function listen(app: App, desk: Desk, call: Call, us: Identity): void {
  const isOutsider = (team: string | undefined): boolean => team !== undefined && team !== us.teamId;

  async function hear(channel: string, raw: SlackMessage): Promise<void> {
    const message = toMessage(raw, us);
    if (message.from === 'podmedic') return;
    const version = Number(raw.edited?.ts ?? 0);
    await desk.accept({
      type: 'ask',
      // One message can arrive as two events, each with an id of its own.
      id: `${channel}-${raw.ts}${version ? `-${version}` : ''}`,
      via: channel.startsWith('D') ? 'dm' : 'mention',
      user: message.user,
      outsider: isOutsider(raw.user_team ?? raw.team),
      channel,
      threadTs: raw.thread_ts ?? raw.ts,
      message,
      version,
      receivedAt: Date.now(),
    });
  }

  app.event('app_mention', ({ event }) =>
    hear(eventSchema.parse(event).channel, slackMessageSchema.parse(event)),
  );

  app.event('message', async ({ event }) => {
    const { channel, subtype, message } = eventSchema.parse(event);
    if (!channel.startsWith('D')) return;
    if (SPOKEN.includes(subtype)) await hear(channel, slackMessageSchema.parse(event));
    // A message also changes when a link in it unfurls or its thread grows.
    const changed = subtype === 'message_changed' ? slackMessageSchema.parse(message) : undefined;
    if (changed?.edited) await hear(channel, changed);
  });

  app.event('app_home_opened', async ({ event }) => {
    if (event.tab === 'home') await desk.enqueue({ type: 'home', id: event.user, user: event.user });
  });

  app.shortcut('diagnose_message', async ({ body, ack }) => {
    const shortcut = interactionSchema.extend({ message: slackMessageSchema }).parse(body);
    await desk.accept({
      type: 'ask',
      id: digest(shortcut.trigger_id, shortcut.message.ts),
      via: 'shortcut',
      user: shortcut.user.id,
      outsider: isOutsider(shortcut.user.team_id),
      channel: shortcut.channel.id,
      threadTs: shortcut.message.thread_ts ?? shortcut.message.ts,
      responseUrl: shortcut.response_url,
      message: toMessage(shortcut.message, us),
      version: 0,
      receivedAt: Date.now(),
    });
    await ack();
  });

  // Any name will do, so a workspace may rename the command.
  app.command(/^\//, async ({ command, ack }) => {
    const id = digest(command.trigger_id, command.user_id, command.text);
    const user = command.user_id;
    await desk.accept({
      type: 'ask',
      id,
      via: 'command',
      user,
      outsider: isOutsider(command.team_id),
      channel: command.channel_id,
      responseUrl: command.response_url,
      message: {
        ts: id,
        user,
        text: fromMrkdwn(command.text),
        attached: '',
        files: [],
        from: 'person',
        mentionsUs: true,
      },
      version: 0,
      receivedAt: Date.now(),
    });
    await ack('Looking…');
  });

  app.action(/./, async ({ body, ack }) => {
    const parsed = buttonSchema.safeParse(body);
    if (!parsed.success) return ack();
    const { user, channel, container, message, trigger_id, response_url, actions } = parsed.data;
    const [{ action_id, value, action_ts }] = actions;
    const [name, argument = ''] = action_id.split(':');
    const origin = {
      subject: value,
      channel: channel.id,
      threadTs: container.thread_ts ?? message?.thread_ts,
      responseUrl: response_url,
    };

    const action = QUEUED_ACTIONS.find((candidate) => candidate === name);
    if (action) {
      const id = digest(trigger_id, action_ts, user.id, action_id, value);
      const messageTs = container.is_ephemeral ? undefined : container.message_ts;
      await desk.enqueue({ ...origin, ...clickBy(user), id, action, argument, messageTs });
    }
    await ack();
    if (name !== 'details' && name !== 'not-right') return;

    // A trigger lasts three seconds, so a modal cannot wait its turn in the queue.
    const reply = (await desk.answerIn(value, channel.id))?.reply;
    let view = forgottenView();
    if (reply?.type === 'diagnosis') {
      view =
        name === 'details'
          ? detailsView(reply)
          : correctionView(desk.causes, JSON.stringify(origin), desk.keepDays);
    }
    await call('views.open', { trigger_id, view });
  });

  app.view(CORRECTION, async ({ body, view, ack }) => {
    const origin = modalOriginSchema.parse(JSON.parse(view.private_metadata));
    const chosen = view.state.values.cause?.cause?.selected_option?.value;
    const cause = desk.causes.find(({ id }) => id === chosen);
    if (!cause) return ack({ response_action: 'errors', errors: { cause: 'Choose a cause from the list.' } });
    const id = digest(view.id, cause.id);
    await desk.enqueue({
      ...origin,
      ...clickBy(person.parse(body.user)),
      id,
      action: 'correct',
      argument: cause.id,
    });
    await ack();
  });

  function clickBy(user: z.infer<typeof person>): Pick<Click, 'type' | 'user' | 'outsider'> {
    return { type: 'click', user: user.id, outsider: isOutsider(user.team_id) };
  }
}
