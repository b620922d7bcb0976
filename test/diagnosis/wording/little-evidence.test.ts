import { describe, expect, test } from '@jest/globals';
import { explain } from '../../support/corpus.js';

const said = (...lines) => explain(lines.flat().join('\n'));
const info = (message, time = '10:00:00') => `2026-03-02T${time}Z INFO ${message}`;
const served = (request, status) =>
  `10.244.1.1 - - [02/Mar/2026:10:00:00 +0000] "${request} HTTP/1.1" ${status} 17 "-" "curl/8"`;

describe('a quiet log', () => {
  test.each([
    ['serves requests', [served('GET /orders', 200), served('GET /cart', 200)], /I see no 5xx/],
    ['turns one down', [served('POST /orders', 413), served('GET /cart', 200)], /`POST \/orders` with a 413/],
    ['is a glimpse', [info('order stored'), info('mail queued', '10:00:04')], /cover only 4 seconds/],
    ['is long', [info('order stored'), info('mail queued', '10:20:00')], /over 20 minutes, up to 10:20:00/],
    ['comes up', [info('Application startup complete')], /got past its settings/],
    [
      'comes up twice',
      [info('Application startup complete'), info('Application startup complete', '10:03:00')],
      /2 times that it has come up/,
    ],
  ])('that %s', (_name, lines, words) =>
    expect(said(lines)).toMatchObject({ summary: expect.stringMatching(words), needsMore: true }),
  );

  test('claims no span when its times go back', () =>
    expect(said(info('a', '10:20:00'), info('b', '10:21:00'), info('c', '09:00:00')).summary).not.toMatch(
      /logs over|cover only/,
    ));

  test('claims no span for the same time on several days', () =>
    expect(
      said(info('backup stored'), info('backup stored').replace('03-02', '03-03')).summary,
    ).not.toContain('cover only'));

  test('does not say "no 5xx" of a long log with one in its middle', () => {
    const work = (status) => info(`GET /orders ${status}`);
    const calm = Array.from({ length: 2000 }, () => work(200));
    expect(said(calm, work(500), calm).summary).not.toContain('no 5xx');
  });

  test('does not say "no 5xx" beside one', () =>
    expect(said(served('GET /orders', 500), served('GET /cart', 200)).summary).not.toContain('no 5xx'));

  test('may be that of the wrong container', () =>
    expect(
      said(
        '$ kubectl -n shop logs web-0',
        'Defaulted container "proxy" out of: proxy, web, migrate (init)',
        info('routes loaded'),
      ),
    ).toMatchObject({
      summary: expect.stringContaining('`proxy` alone, which kubectl picked. The trouble may be in `web`.'),
      commands: expect.arrayContaining(['kubectl -n shop logs web-0 --all-containers --prefix --tail=50']),
    }));

  test('does not quote half a timestamp as its last words', () =>
    expect(said(info('a'), info('b'), '2026-03-02T10').summary).not.toContain('ends with'));
});

describe('a description that is cut short', () => {
  const TOP = ['Name:  web-0', 'Namespace:  shop'];
  const container = (name, ...fields) => [
    `  ${name}:`,
    '    Image:  shop/web:2',
    ...fields.map((one) => `    ${one}`),
  ];
  const waiting = (reason) => ['State:  Waiting', `  Reason:  ${reason}`];

  test.each([
    [
      [TOP, 'Status:  Running', 'Init Containers:', container('migrate')],
      /`migrate` is not holding it up, and the app's own containers are cut off/,
    ],
    [[TOP, 'Containers:', container('web', ...waiting('PodInitializing'))], /no fault of `web`/],
    [
      [TOP, 'Init Containers:', container('migrate', ...waiting('PodInitializing'))],
      /Not even its first init/,
    ],
    [[TOP, 'Containers:', container('web', ...waiting('ContainerCreating'))], /has a node, and no log yet/],
    [['Containers:', '  web:', '    Container ID:  containerd://0a1b'], /has an ID, so it was created/],
    [
      [TOP, 'Status:  Pending', 'Containers:', container('web', 'Requests:', '  memory:  30Gi')],
      /container `web` alone needs `memory: 30Gi`/,
    ],
    [
      [
        TOP,
        'Status:  Running',
        'Containers:',
        container(
          'web',
          'Liveness:  http-get http://:80/ delay=5s timeout=1s period=10s #success=1 #failure=3',
        ),
      ],
      /about 35 seconds to start/,
    ],
    [[TOP, 'Status:  Running', 'Controlled By:  Node/cp-1'], /static pod/],
    [['apiVersion: v1', 'kind: Pod', 'metadata:', '  name: web-0'], /under `status`, at the very end/],
    [['apiVersion: apps/v1', 'kind: Deployment', 'metadata:', '  name: web'], /what the Deployment asks for/],
  ])('%j', (lines, words) =>
    expect(said(lines.flat())).toMatchObject({ summary: expect.stringMatching(words), needsMore: true }),
  );

  test('keeps a listing of other pods from being green', () =>
    expect(
      said(
        'NAME   READY   STATUS    RESTARTS   AGE',
        'db-0   1/1     Running   0          2h',
        'db-1   1/1     Running   0          2h',
        'Controlled By:  StatefulSet/web',
        'Containers:',
        container('web'),
      ),
    ).toMatchObject({ title: expect.stringContaining('cut off'), confidence: 'low', needsMore: true }));
});

describe("output that is no app's log", () => {
  test.each([
    [
      'Helm, waiting',
      ['2026/03/02 10:00:01 StatefulSet is not ready: shop/db. 0 out of 1 expected pods are ready'],
      /only polls `db`.*kubectl -n shop get pods,events/,
    ],
    [
      "kubectl's trace",
      [
        'I0302 10:00:01.100000   40211 round_trippers.go:553] GET https://127.0.0.1:6443/api 200 OK in 4 milliseconds',
      ],
      /kubectl's own trace/,
    ],
    [
      'versions within the skew',
      ['Client Version: v1.31.2', 'Server Version: v1.30.6'],
      /skew is not the trouble/,
    ],
    ['versions beyond it', ['Client Version: v1.33.0', 'Server Version: v1.29.6'], /4 minor versions/],
    ['an apply', ['$ kubectl apply -f web.yaml', 'deployment.apps/web created'], /has stored an object/],
    [
      'a custom resource',
      [
        'Name:  orders',
        'Namespace:  shop',
        'API Version:  db.example.com/v1',
        'Kind:  Ledger',
        'Spec:',
        '  Size:  3',
      ],
      /controller for `db.example.com`.*get ledger.db.example.com orders/,
    ],
    [
      'a piece of a manifest',
      ['  f:replicas: {}', '  f:resources:', '    f:limits: {}', '  f:selector: {}', '  manager: helm'],
      /managedFields/,
    ],
  ])('%s', (_name, lines, words) => {
    const { status, title, summary, commands } = said(lines);
    expect([status, [title, summary, ...commands].join(' ')]).toEqual([
      'unknown',
      expect.stringMatching(words),
    ]);
  });

  test("a controller's own trace of its calls is its log", () =>
    expect(
      said(
        'I0302 10:00:01.100000       1 round_trippers.go:553] GET https://10.96.0.1/api 200 OK in 4 milliseconds',
      ).title,
    ).not.toContain('kubectl'));
});

describe('events with no warning', () => {
  const event = (reason, message) => `Normal  ${reason}  2m  kubelet  ${message}`;
  const SCHEDULED = event('Scheduled', 'Successfully assigned shop/web-0 to node-1');

  test.each([
    [[SCHEDULED], /`Pulling` or `Pulled` would come next/],
    [
      [SCHEDULED, event('Pulled', 'Successfully pulled image "shop/web:2"')],
      /No event here says that the container started/,
    ],
  ])('%j', (lines, words) => expect(said(lines).summary).toMatch(words));

  test('are no sign of life when an unknown warning follows', () =>
    expect(said(event('Started', 'Started container web'), 'Warning  Mystery  1m  kubelet  Odd').status).toBe(
      'unknown',
    ));
});

describe('a Ready pod', () => {
  const row = (restarts, age) => [
    'NAME    READY   STATUS    RESTARTS   AGE',
    `web-0   1/1     Running   ${restarts}   ${age}`,
  ];

  test.each([
    [row('2 (3d ago)', '20d'), /stayed up for 3 days since its last restart/],
    [row('0', '40s'), /only 40 seconds old/],
    [[...row('0', '9h'), 'db-0    1/1     Running   0   50s'], /`db-0` is only 50 seconds old/],
  ])('%j', (lines, words) => expect(said(lines).summary).toMatch(words));
});

test.each([
  [
    ['Normal  Started  8m (x2 over 9m)  kubelet  Started container web'],
    /started 2 times, so it has restarted/,
  ],
  [
    ['$ wget https://example.com/web.yaml', '2026-03-02 10:00:00 (9 MB/s) - web.yaml saved'],
    /no error in it either/,
  ],
  [
    [
      '$ tunnel connect',
      'tunnel: error: agent not found',
      '$ kubectl get pods',
      'agent-0  1/1  Running  0  12h',
    ],
    /not the pod's own log/,
  ],
])('the reply to %j', (lines, words) => expect(said(lines).summary).toMatch(words));

test('a rule between two listings is no log', () =>
  expect(
    said('web-0  0/1  Error  1 (9s ago)  4m', '---', '---', 'web-0  0/1  Error  2 (9s ago)  5m').summary,
  ).not.toContain('in the log here'));

test('a claim that got its volume at once has not recovered from anything', () =>
  expect(
    said(
      '3m  Normal  ExternalProvisioning  persistentvolumeclaim/data  waiting for a volume to be created, either by external provisioner "disk" or manually',
      '3m  Normal  ProvisioningSucceeded  persistentvolumeclaim/data  Successfully provisioned volume pvc-1',
    ).status,
  ).not.toBe('recovered'));
