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
