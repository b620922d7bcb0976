import type { Config } from '../config/config-schema.js';
import type { Settings } from '../config/settings.js';
import { proxyFor } from '../network/proxy.js';
import { startHttp } from '../ops/http.js';
import { watchOverload } from '../ops/overload.js';
import { RightOfWay } from '../ops/right-of-way.js';
import { createLogger } from '../ops/logger.js';
import { createMetrics } from '../ops/metrics.js';
import { PROBE_MS, storeProblem, type Readiness } from '../ops/readiness.js';
import { repeat } from '../ops/repeat.js';
import { within } from '../ops/time-limit.js';
import { openQueues } from '../queue/queues.js';
import { startWorkers } from '../queue/workers.js';
import { causeOptions } from '../rules/catalogue.js';
import { enqueueRequest } from '../service/request/enqueue.js';
import type { Context } from '../service/context.js';
import { answerFor } from '../service/request/buttons.js';
import { handle, prune, sweep } from '../service/handle.js';
import { createPasteReader } from '../service/input/paste-reader.js';
import { openRecords } from '../service/records.js';
import { createGateway } from '../slack/gateway.js';
import { identify } from '../slack/identity.js';
import type { ListenerDeps } from '../slack/listeners/deps.js';
import { slackChat } from '../slack/slack-chat.js';
import { SlackDispatcher } from '../slack/client/dispatcher.js';
import { watchToken } from '../slack/client/token-watch.js';
import { connectWebApi } from '../slack/client/web-api.js';
import { openStore } from '../store/open-store.js';
import { connectClusters } from './clusters.js';
import { readRuleFiles } from './rule-files.js';

const SWEEP_MS = 500;
const PRUNE_MS = 10 * 60_000;
const TOKEN_CHECK_MS = 15_000;

type Stop = () => unknown;

interface Bot {
  stop(): Promise<void>;
  /** Rejects when the bot cannot go on, with the reason. */
  failed: Promise<never>;
}

/** Wires the bot together and starts the halves that its role calls for. */
export async function startBot(settings: Settings, config: Config, connect = connectClusters): Promise<Bot> {
  const stops: Stop[] = [];
  // In the reverse order of starting: take nothing new, finish what is running, then let go of the store.
  const stop = async (): Promise<void> => {
    for (const next of stops.splice(0).reverse()) await next();
  };
  try {
    return { stop, ...(await start(settings, config, connect, stops)) };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function start(
  settings: Settings,
  config: Config,
  connect: typeof connectClusters,
  stops: Stop[],
): Promise<Pick<Bot, 'failed'>> {
  const { role } = settings;
  const log = createLogger(settings.logLevel);
  const metrics = createMetrics();
  const pasteReader = createPasteReader(await readRuleFiles(config.rules), watchOverload());
  stops.push(() => pasteReader.close());
  const clusters =
    role === 'gateway'
      ? []
      : await connect(config, settings, pasteReader.rules, (cluster, fault, pluginSaid) => {
          metrics.clusterFailed(cluster, fault);
          if (pluginSaid) log.warn({ cluster, said: pluginSaid }, 'credential plugin failed');
        });

  const proxy = proxyFor(settings.slackApiUrl, settings.proxies)?.host;
  const slack = { ...settings, dispatcher: new SlackDispatcher(settings.proxies) };
  const webApi = connectWebApi(slack, metrics.slackFailed);
  const us = await identify(webApi);
  const { call, ...token } = watchToken(webApi, log);
  // It is not waited for at the end: a Slack that hangs must not hold up a shutdown.
  const tokenChecks = setInterval(() => void token.check(), TOKEN_CHECK_MS);
  stops.push(() => clearInterval(tokenChecks));
  const store = await openStore(settings);
  stops.push(() => store.close());
  const queues = await openQueues(store.queues, (err) => log.warn({ err }, 'queue error'));
  stops.push(() => queues.close());
  metrics.watchQueues(() => within(PROBE_MS, queues.depths()));

  const { enqueue } = queues;
  const records = openRecords(store, config);
  const chat = slackChat(call, slack, us);
  // Slack sends an event again unless it is acknowledged within 3 seconds. An answer can wait.
  const acks = new RightOfWay();
  if (role !== 'gateway') {
    const context = { config, store, records, chat, clusters, pasteReader, enqueue, log, metrics };
    stops.push(...(await startWorking(context, settings.outageSeconds * 1000, acks)));
  }

  const deps: ListenerDeps = {
    async accept(request) {
      await acks.take(() => enqueueRequest(request, store, enqueue, settings.userLimit));
      log.info({ request: request.id, via: request.via, user: request.user }, 'queued');
    },
    enqueue,
    alertChannels: config.alerts.channels,
    answerIn: async (id, channel) => (await answerFor({ records }, id, channel)).value,
    causes: causeOptions(pasteReader.rules),
    keepDays: config.learning.enabled ? config.learning.keepDays : undefined,
  };
  const gateway = role === 'worker' ? undefined : createGateway(slack, deps, call, us, log);

  const readiness = async (): Promise<Readiness> => ({
    store: await storeProblem(store),
    slack: token.problem() ?? (gateway?.isConnected() === false ? 'The socket to Slack is down.' : undefined),
  });
  metrics.watchReadiness(readiness);
  const routes = { registry: metrics.registry, readiness, slackEvents: gateway?.handleEvents };
  const http =
    settings.port === undefined ? undefined : await startHttp(settings.port, settings.host, routes);
  stops.push(
    () => http?.close(),
    () => gateway?.stop(),
  );
  await gateway?.start();
  log.info(
    {
      role,
      store: settings.redisUrl ? 'redis' : 'embedded',
      clusters: clusters.length,
      port: http?.port,
      proxy,
    },
    'ready',
  );
  return { failed: gateway?.refused ?? new Promise(() => undefined) };
}

async function startWorking(context: Context, outageMs: number, acks: RightOfWay): Promise<Stop[]> {
  const { store, enqueue, log, metrics } = context;
  const workers = await startWorkers(store.queues, {
    enqueue,
    outageMs,
    onOutage: (err) => log.warn({ err }, 'jobs are waiting for Slack'),
    storeWorks: async () => !(await storeProblem(store)),
    async handle(job, isFirstTry) {
      await acks.give();
      await handle({ ...context, log: log.child({ request: job.id }) }, job, isFirstTry);
    },
    onFailure(job, err, forGood) {
      log[forGood ? 'error' : 'warn'](
        { request: job?.id, err, forGood },
        job ? 'job failed' : 'worker error',
      );
      if (job && forGood) metrics.jobFailed(job.type);
    },
  });
  const warn = (err: unknown): void => log.warn({ err }, 'housekeeping failed');
  return [
    () => workers.close(),
    repeat(SWEEP_MS, () => sweep(context), warn),
    repeat(PRUNE_MS, () => prune(context), warn),
  ];
}
