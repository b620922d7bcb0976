import { describe, expect, test } from '@jest/globals';
import { explain } from '../support/corpus.js';

const at = (second, rest) => `2026-03-02T10:00:0${second}Z ${rest}`;
const said = (lines) => explain(lines.join('\n'));
const probe = (status) =>
  `10.244.1.1 - - [02/Mar/2026:10:00:00 +0000] "GET /ready HTTP/1.1" ${status} 2 "-" "kube-probe/1.31"`;
const UP = at(0, 'INFO listening on :8080');

describe('no failure', () => {
  test.each([
    [
      'a trap that is only set',
      ['+ set -e', `+ trap 'echo "ERROR: start failed"; exit 1' ERR`, '+ exec web'],
    ],
    ['the usage of a disk', [UP, 'Usage: 41% of 100Gi']],
    ['help that was asked for', ['$ kubectl exec web-0 -- web --help', 'Usage: web [OPTIONS]']],
    ['an optional variable', [UP, at(1, 'WARN TRACE_URL is not set; tracing disabled')]],
    ["a caller's bad request", [UP, at(1, 'ERROR POST /rules status=400: invalid configuration: no name')]],
    ['a probe that has since passed', [probe(503), probe(200), probe(200)]],
    [
      'a pod within its grace period',
      ['Name:  web-0', 'Namespace:  shop', 'Status:  Terminating (lasts <invalid>)'],
    ],
  ])('%s', (_name, lines) => expect(['none', 'unknown']).toContain(said(lines).cause));

  test('but a probe that fails last is one', () =>
    expect(said([probe(200), probe(503)]).cause).toBe('ready.probe'));

  test('and a probe that has since passed is no failing request', () =>
    expect(said([probe(503), probe(200)]).status).toBe('healthy'));

  test('how to stop a server is no shutdown', () =>
    expect(said([UP, at(1, 'INFO Use Control-C to stop this server and shut down')]).summary).not.toContain(
      'shutdown',
    ));
});

describe('not green', () => {
  const resource = (...lines) => [
    'apiVersion: sync.example.com/v1',
    'kind: Mirror',
    'metadata:',
    '  name: apps',
    '  generation: 12',
    ...lines,
    '  conditions:',
    '  - type: Ready',
    '    status: "True"',
  ];

  test.each([
    [['NAME  READY  STATUS   RESTARTS     AGE', 'web-0  1/1  Running  1 (12s ago)  55s'], /just restarted/],
    [
      [
        'NAME  READY  UP-TO-DATE  AVAILABLE  AGE',
        'web   0/0    0           0          40d',
        'api   3/3    3           3          40d',
      ],
      /has no pods/,
    ],
    [resource('spec:', '  suspend: true', 'status:'), /out of date/],
    [resource('status:', '  observedGeneration: 9'), /out of date/],
    [['NAME  SYNC STATUS  HEALTH STATUS', 'web   OutOfSync    Healthy'], /a row reports trouble/],
  ])('%j', (lines, title) =>
    expect(said(lines)).toMatchObject({ title: expect.stringMatching(title), needsMore: true }),
  );

  test("a custom resource's Ready counts no pods", () =>
    expect(said(resource('status:', '  observedGeneration: 12')).summary).toContain(
      "its controller's own word",
    ));
});

describe("a sidecar's start, beside an image that was not pulled", () => {
  const events = (age, pulled) => [
    `Warning  Failed  ${age}  kubelet  Failed to pull image "shop/web:2": docker.io/shop/web:2: not found`,
    `Normal  Pulled  17s  kubelet  Successfully pulled image "${pulled}"`,
    'Normal  Started  16s  kubelet  Started container main',
  ];

  test.each([
    ['18s', 'shop/proxy:1', 'failing'],
    ['18s', 'shop/web:3', 'recovered'],
    ['20m', 'shop/store:1', 'recovered'],
  ])('%s ago, and then %s: %s', (age, pulled, status) =>
    expect(said(events(age, pulled)).status).toBe(status),
  );
});

describe("Helm's wait", () => {
  const WAIT = [
    'wait.go:48: [debug] beginning wait for 5 resources with timeout of 5m0s',
    'ready.go:425: [debug] StatefulSet is not ready: shop/db. 0 out of 1 expected pods are ready',
  ];

  test.each([
    [['NAMESPACE: shop', 'STATUS: deployed'], /they became Ready/],
    [['Error: UPGRADE FAILED: context deadline exceeded'], /StatefulSet `db`/],
  ])('that ends in %j', (end, words) =>
    expect(said([...WAIT, ...end])).toMatchObject({
      summary: expect.stringMatching(words),
      commands: ['kubectl -n shop get pods,events'],
    }),
  );
});

describe('evidence about more than one thing', () => {
  const SCHEDULED = (pod) =>
    `Normal  Scheduled  12m  default-scheduler  Successfully assigned shop/${pod} to node-1`;
  const HEADER = 'NAME   READY  STATUS   RESTARTS  AGE';

  test.each([
    [
      "a row's state outranks the events below it",
      [
        HEADER,
        'web-0  0/1  ImagePullBackOff  0  12m',
        'Events:',
        SCHEDULED('web-0'),
        'Warning  FailedCreatePodSandBox  12m  kubelet  Failed to create pod sandbox: failed to setup network for sandbox "0a1b": plugin type="calico" failed (add)',
      ],
      { cause: 'image.unknown' },
    ],
    [
      "a row's restarts count although the description stops before their container",
      [
        HEADER,
        'web-0  2/2  Running  900  18d',
        'Name:  web-0',
        'Status:  Running',
        'Containers:',
        '  proxy:',
        '    Image:  shop/proxy:1',
        '    State:  Running',
        '    Ready:  True',
        '    Restart Count:  0',
      ],
      { cause: 'crash.unknown' },
    ],
    [
      'the events of two pods, without their names, give no sure cause',
      [
        SCHEDULED('web-0'),
        'Warning  FailedMount  11m  kubelet  MountVolume.SetUp failed for volume "tls" : secret "tls" not found',
        SCHEDULED('web-1'),
      ],
      { confidence: 'low' },
    ],
    [
      'Ready nodes are no answer about a pod whose description is cut off',
      [
        'NAME    STATUS  ROLES   AGE  VERSION',
        'node-1  Ready   <none>  9d   v1.31.2',
        '$ kubectl describe pod web-0',
        'Name:  web-0',
        'Namespace:  shop',
      ],
      { confidence: 'low', needsMore: true },
    ],
    [
      "the kubelet's own errors are not those of the pod that it reports on",
      [
        'E0302 10:00:01.000000  7832 pod_workers.go:190] Error syncing pod, skipping: failed to "StartContainer" for "web" with CrashLoopBackOff: "back-off 5m0s restarting failed container=web pod=web-0_shop(1)"',
        'E0302 10:00:02.000000  7832 clientconn.go:1251] dial tcp 10.0.0.9:2379: connect: connection refused',
      ],
      { cause: 'crash.unknown' },
    ],
  ])('%s', (_name, lines, answer) => expect(said(lines)).toMatchObject(answer));
});

test.each([
  [['Error: unknown flag: --namespcae'], 'app.config'],
  [['Warning  Failed  1m  kubelet  Failed to pull image "shop/web:2": the vault is moody'], 'image.unknown'],
  [
    ['Name:  web-0', 'Status:  Terminating (lasts <invalid>)', 'Termination Grace Period:  300s'],
    'pod.stuck-terminating',
  ],
])('%j is not sure', (lines, cause) => expect(said(lines)).toMatchObject({ cause, confidence: 'low' }));

test.each([
  [['1 chart(s) linted, 0 chart(s) failed', at(1, 'INFO done')], /logs no error/],
  [['{"level":"info","ts":1772445600.5,"msg":"order stored"}'], /at 10:00:00/],
  [['$ k3d cluster list', 'dev  1/1  0/0  true, and running'], /no error in it either/],
  [
    [at(1, 'INFO Healthcheck failed on: [puller]'), at(2, 'INFO Runner 1 is shutting down')],
    /liveness probe most likely stopped it/,
  ],
  [['at shop.Ledger.<init>(Ledger.java:17)', 'at shop.Main.main(Main.java:4)'], /frames show where/],
])('the reply to %j', (lines, words) => expect(said(lines).summary).toMatch(words));

test('a warning of a variable at the end of an excerpt is no sure cause', () =>
  expect(said([at(1, 'WARN TRACE_URL is not set')]).confidence).toBe('low'));
