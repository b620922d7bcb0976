import { expect, test } from '@jest/globals';
import { explain } from '../support/corpus.js';

const said = (lines) => explain(lines.join('\n'));
const row = (name, status) => ['NAME  READY  STATUS  RESTARTS  AGE', `${name}  0/1  ${status}  5  6m`];
const KERNEL =
  '[Tue Jan  9 03:12:44 2026] Memory cgroup out of memory: Killed process 2231 (ledger) total-vm:41kB';
const REFUSED = '2026-03-02T10:00:01Z ERROR dial tcp 10.0.0.5:5432: connect: connection refused';
const DENIED = "pull access denied for shop/base, repository does not exist or may require 'docker login'";
const TAINTED =
  '0/12 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }';
const NOT_FOUND =
  'Failed to pull image "shop/web:2": rpc error: code = NotFound desc = failed to pull and unpack image';
const NO_CNI =
  'E0302 10:00:01.1 812 kubelet.go:2855] "Container runtime network not ready" err="cni plugin not initialized"';
const PULL_EVENTS = [
  'Normal  Scheduled  Successfully assigned shop/web-0 to node-1',
  'Warning  Failed  Failed to pull image "shop/web:2": dial tcp 10.0.0.9:443: i/o timeout',
];
const killedByProbe = (finished) => [
  ...['Containers:', '  web:', '    Image:  shop/web:2'],
  'Last State:  Terminated',
  '  Reason:  Error',
  '  Exit Code:  1',
  '  Started:  Mon, 02 Mar 2026 10:00:00 +0000',
  `  Finished:  Mon, 02 Mar 2026 ${finished} +0000`,
  'Ready:  False',
  'Liveness:  http-get http://:80/ delay=60s timeout=1s period=10s #success=1 #failure=3',
  'Events:',
  'Normal  Killing  55m  kubelet  Container web failed liveness probe, will be restarted',
];
const withSidecar = (...app) => [
  ...['Name:  web-0', 'Containers:', '  proxy:', '    Image:  shop/proxy:1', '    State:  Running'],
  ...['    Last State:  Terminated', '      Reason:  OOMKilled', '      Exit Code:  137', ...app],
];

/** Each has what the reply objects, the evidence that it objects to, and a twin that it is sure of. */
test.each([
  [
    /process of this pod/,
    [...row('web-0', 'CrashLoopBackOff'), KERNEL],
    [...row('ledger-0', 'CrashLoopBackOff'), KERNEL],
  ],
  [/machine that the command ran on/, ['$ docker build .', DENIED], [DENIED]],
  [/ends before the reason/, [`${TAINTED}, 11 node(s) had vol`], [`${TAINTED}, 11 Insufficient cpu.`]],
  [
    /Several failures have that code/,
    [`${NOT_FOUND}: no match for pl`],
    [`${NOT_FOUND}: failed to resolve ref`],
  ],
  [/before the probe's first check/, killedByProbe('10:00:01'), killedByProbe('10:01:30')],
  [/newest first/, ['Normal  Started  Started container web', ...PULL_EVENTS.toReversed()], PULL_EVENTS],
  [
    /started and crashed too/,
    [
      NO_CNI,
      'E0302 10:00:04.1 812 pod_workers.go:1300] Error syncing pod: back-off 40s restarting failed container=etcd',
    ],
    [NO_CNI],
  ],
  [
    /container is Ready now/,
    withSidecar('    Ready:  True', '  web:', '    Image:  shop/web:2', '    Ready:  False'),
    withSidecar('    Ready:  False'),
  ],
  [
    /a reason of its own/,
    [REFUSED, '2026-03-02T10:00:02Z ERROR cannot run: this build will not work with swap turned on'],
    [REFUSED, '2026-03-02T10:00:02Z ERROR cannot run: giving up'],
  ],
])('%s', (objection, doubted, twin) => {
  expect(said(doubted)).toMatchObject({
    confidence: 'low',
    notes: expect.arrayContaining([expect.stringMatching(objection)]),
  });
  expect(said(twin).confidence).toBe('high');
});

test("kubectl's missing login helper is no container's command", () =>
  expect(
    said([
      'Unable to connect to the server: getting credentials: exec: exec: "login": executable file not found in $PATH',
    ]),
  ).toMatchObject({ cause: 'client.login', summary: expect.stringContaining('`login`') }));

test("the kubelet's line about one pod is not given to another", () =>
  expect(
    said([
      ...row('web-0', 'ContainerCreating'),
      'E0302 10:00:04.1 812 pod_workers.go:1300] "Error syncing pod" err="ErrImagePull: shop/try:1: not found" pod="lab/try"',
    ]).about.name,
  ).toBe('try'));
