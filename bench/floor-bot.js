// The floor: the bot's libraries and its guarantee (stored before acknowledged), sending a constant reply.
import { App, webApi } from '@slack/bolt';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';

const {
  SLACK_API_URL: slackApiUrl,
  SLACK_BOT_TOKEN: token,
  SLACK_APP_TOKEN: appToken,
  REDIS_URL,
} = process.env;
if (!slackApiUrl || !REDIS_URL) throw new Error('Run this through npm run bench.');

class LateAckApp extends App {
  async processEvent(event) {
    await super.processEvent({ ...event, ack: async () => {} });
    await event.ack();
  }
}

const connect = () => ({ connection: new Redis(REDIS_URL, { maxRetriesPerRequest: null }) });
const queue = new Queue('floor', connect());
const web = new webApi.WebClient(token, { slackApiUrl, retryConfig: { retries: 0 } });
const reply = async ({ data: { channel, ts } }) => {
  await web.chat.postMessage({ channel, thread_ts: ts, text: 'A constant reply.' });
};
await new Worker('floor', reply, { ...connect(), concurrency: 16 }).waitUntilReady();

const options = { token, appToken, socketMode: true, convoStore: false, logLevel: 'error' };
const app = new LateAckApp({ ...options, clientOptions: { slackApiUrl } });
app.event('app_mention', async ({ event: { channel, ts, text } }) => {
  await queue.add(
    'mention',
    { channel, ts, text },
    { jobId: `${channel}-${ts}`, removeOnComplete: { age: 3600 } },
  );
});
await app.start();
