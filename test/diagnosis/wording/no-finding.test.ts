import { describe, expect, test } from '@jest/globals';
import { explain } from '../../support/corpus.js';

const info = (message, second = 0) => `2026-03-02T10:00:0${second}Z INFO ${message}`;
const answerTo = (...lines) => explain(lines.flat().join('\n'));
const request = (path, agent) =>
  `10.244.1.1 - - [02/Mar/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" 200 17 "-" "${agent}"`;
const PROBE = request('/', 'kube-probe/1.31');
const WEB = 'web-7d9f8b6c5-x2x4z';

describe('a log with no failure says how far the app got', () => {
  test.each([
    ['it stops', [info('order stored'), info('Shutting down')], /orderly shutdown/],
    ['its run has ended', [`$ kubectl logs ${WEB} --previous`, info('order stored')], /most likely killed/],
    [
      'it stands by',
      [
        info('attempting to acquire leader lease shop/web'),
        info('lock is held by web-1 and has not yet expired'),
      ],
      /standby replica.*`web-1`/,
    ],
    ['only probes reach it', [PROBE, request('/metrics', 'Prometheus/3.1.0')], /never got to this pod/],
    [
      'its script runs',
      ['+ mkdir /data/conf', '+ cp /seed/app.conf /data/conf'],
      /app itself has not started/,
    ],
    ['its script has handed over', ['+ mkdir /data/conf', '+ exec ledger'], /handed over/],
    [
      'it waits',
      [info('config read'), info('waiting for the schema job')],
      /trouble is with what it waits for/,
    ],
    ['its caches fill', [info('Starting EventSource kind=Backup')], /still filling its caches/],
    [
      'its workers run',
      [info('Starting EventSource kind=Backup'), info('Starting workers')],
      /can reach the Kubernetes API/,
    ],
    ['it listens', [info('Listening on http://0.0.0.0:8080')], /`targetPort`.*8080/],
    ['it listens on localhost', [info('Listening on http://127.0.0.1:8080')], /right for a sidecar/],
    [
      'its script gives up',
      ['+ test -f /etc/app.yaml', '+ exit 1'],
      /gives up after `test -f \/etc\/app.yaml`/,
    ],
    ['its work is done', [info('starting the export'), info('Job completed in 9s')], /right for a Job/],
    [
      'it has two ports',
      [8080, 9001].map((port) => info(`Server started on port ${port}`)),
      /`8080`, `9001`/,
    ],
    [
      'it is not set up',
      [info('server started'), info('the store is not initialized')],
      /notes `the store is not/,
    ],
    ['it starts', [info('Starting ledger'), info('Loading the index')], /reads as its start-up/],
  ])('when %s', (_name, lines, words) =>
    expect(answerTo(lines)).toMatchObject({ needsMore: true, summary: expect.stringMatching(words) }),
  );

  test.each([
    ['it came up after a shutdown', [info('Shutting down'), info('Listening on :8080')], /shutdown/],
    [
      'it got the lease',
      [info('attempting to acquire leader lease shop/web'), info('successfully acquired lease shop/web')],
      /standby/,
    ],
    ['a user reaches it', [request('/cart', 'curl/8.5.0'), PROBE], /never got/],
    [
      'it also listens for others',
      [info('Listening on :8080'), info('Listening on 127.0.0.1:9090')],
      /localhost/,
    ],
    ['it only prepares to stop', [info('graceful shutdown enabled')], /orderly/],
    [
      'it works for hours',
      [info('starting mailer'), '2026-03-02T14:00:00Z INFO sent 12 messages'],
      /start-up/,
    ],
    [
      'its localhost answers the kubelet',
      [info('Server running at http://localhost:4000'), info('GET /up 200')],
      /localhost/,
    ],
    ['it serves', [info('Starting ledger'), info('GET /orders 200')], /start-up/],
  ])('and no more when %s', (_name, lines, words) => expect(answerTo(lines).summary).not.toMatch(words));

  test('a warning that it went on from is quoted', () =>
    expect(
      answerTo('2026-03-02T10:00:00Z WARN could not read the price cache', info('a'), info('b'), info('c'))
        .summary,
    ).toContain('`could not read the price cache`'));
});

describe('a description that is cut short', () => {
  const top = (...fields) => [`Name:  ${WEB}`, 'Namespace:  shop', 'Node:  node-1/10.0.0.4', ...fields];

  test.each([
    [['Status:  Running'], /keeps that phase while it crash-loops/],
    [['Status:  Pending', 'IP:  10.244.1.7'], /scheduling and the network have worked/],
    [['Status:  Pending', 'IP:'], /a volume does not mount/],
    [['Status:  Runn'], /^The pod is `Running`.*description stops/],
  ])('with %s', (fields, words) =>
    expect(answerTo(top(...fields))).toMatchObject({
      summary: expect.stringMatching(words),
      advice: 'Send me the output of these commands.',
      commands: expect.arrayContaining([
        `kubectl -n shop get pod ${WEB}`,
        expect.stringContaining('get events'),
      ]),
    }),
  );
});

describe('events with no warning', () => {
  const event = (reason, message) => `Normal  ${reason}  2m  kubelet  ${message}`;

  test.each([
    [[event('Started', 'Started container web')], /a container has started/],
    [[event('Started', 'Started container web'), event('Killing', 'Stopping container web')], /not a crash/],
    [[event('CreatedService', 'Created service shop/web')], /what a controller has done/],
  ])('%s', (events, words) =>
    expect(answerTo(events)).toMatchObject({
      cause: 'none',
      needsMore: true,
      summary: expect.stringMatching(words),
    }),
  );
});

describe('what is no log is not called one', () => {
  test.each([
    [
      'the output of another command',
      ['$ kubectl version', 'Client Version: v1.31.0', '$ kubectl get pods', `${WEB}  1/1  Running  0  2d`],
    ],
    [
      'the end of the container above',
      ['DB_HOST:  db', 'LOG_LEVEL:  info', '/data from data (rw)', 'State:  Running', 'Ready:  True'],
    ],
  ])('%s', (_name, lines) => expect(answerTo(lines).summary).toContain('I have not seen its log'));

  test("a workload's log is that of its only pod", () =>
    expect(
      answerTo(`${WEB}  1/1  Running  0  2d`, '$ kubectl logs deployment/web', info('order stored')).summary,
    ).toContain('logs no error'));

  test("Helm's `deployed` is not the pods' health", () =>
    expect(
      answerTo(
        'Release "web" does not exist. Installing it now.',
        'NAME: web',
        'STATUS: deployed',
        'REVISION: 1',
      ).title,
    ).toMatch(/says nothing of its pods/));
});

test('a green listing says what Ready leaves open, and counts a DaemonSet once', () =>
  expect(
    answerTo(
      'NAME  READY  STATUS  RESTARTS  AGE',
      ['agent-x2x4z', 'agent-k8w9p', WEB].map((name) => `${name}  1/1  Running  0  2d`),
    ).summary,
  ).toMatch(/the 2 workloads shown\. Ready only means/));

test.each([
  [['NAME  READY  UP-TO-DATE  AVAILABLE  AGE', 'web  3/3  1  3  90d'], /Only 1 of 3 pods are of the newest/],
  [
    ['NAME  STATUS  COMPLETIONS  DURATION  AGE', 'migrate  Complete  1/1  12s  3h'],
    /has all its completions/,
  ],
  [['backup  Complete  1/1  48s  3h', 'reindex  Failed  0/1  35s  9m'], /The Job is `Failed`/],
  [
    ['NAME  READY  STATUS  RESTARTS  AGE', ...[0, 1].map((n) => `kafka-${n}  1/1  Running  0  2d`)],
    /^All 2 pods/,
  ],
  [
    ['NAME  READY  UP-TO-DATE  AVAILABLE  AGE', 'web  3/3  3  3  9d', 'cart  0/1  0  0  9d'],
    /lacks Ready pods/,
  ],
  [[`pod/${WEB}  1/1  Running  0  2d`, 'deployment.apps/cart  0/1  0  0  9d'], /lacks Ready pods/],
  [['State:  Running', 'Ready:  True'], /^The container shown is Ready/],
  [
    ['$ kubectl rollout status deploy/web', 'deployment "web" successfully rolled out'],
    /Every new pod became Ready/,
  ],
])('says no more and no less than %s shows', (lines, words) =>
  expect(answerTo(lines).summary).toMatch(words),
);
