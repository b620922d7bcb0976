import { expect, test } from '@jest/globals';
import { explain } from '../support/corpus.js';

const WEB = 'web-7d9f8b6c5-x2x4z';
const at = (second, rest) => `2026-03-02T10:00:0${second}Z ${rest}`;
const wide = (name, status) =>
  `${name.padEnd(30)}1/1     ${status.padEnd(14)}0          44m     10.42.0.1       node-3   <none>           <none>`;
const REFUSED = 'ERROR sync failed: dial tcp 127.0.0.1:9000: connect: connection refused';

test.each([
  [
    'wide rows in bold are not joined to the row above',
    [
      wide('ledger-0', 'Running'),
      `**${wide('ledger-1', 'Terminating')}**`,
      wide('ledger-2', 'Running'),
      `**${wide('ledger-3', 'Terminating')}**`,
    ],
    { cause: 'pod.stuck-terminating' },
  ],
  [
    'a status that is cut is completed',
    [`${WEB}  1/1  Running  0  10m`, 'cart-7d9f8b6c5-k8w9p  0/1  CrashLo'],
    { cause: 'crash.unknown' },
  ],
  [
    "a probe's settings are no error",
    ['Readiness:  http-get http://:8080/ready delay=5s timeout=1s period=10s #success=1 #failure=3'],
    { title: "I can't tell from this" },
  ],
  [
    'an earlier run that is cut off is no sign of health',
    [`Name:  ${WEB}`, 'Status:  Running', 'State:  Running', 'Last State:  Terminated'],
    { status: 'unknown', summary: expect.stringContaining('restarted at least once') },
  ],
  [
    'one earlier error is no crash loop',
    ['State:  Running', 'Last State:  Terminated', '  Reason:  Error'],
    {
      title: expect.stringMatching(/^The container has restarted/),
      summary: expect.not.stringContaining('back-off'),
    },
  ],
  [
    'a health check that fails only at first is no failure',
    [503, 503, 200, 200, 200].map((status, second) => at(second, `INFO GET /readyz ${status}`)),
    { cause: 'none' },
  ],
  [
    'a stop within one pod is no rollout, and has no exit code unless one is shown',
    [`$ kubectl logs ${WEB} --previous`, at(1, 'INFO Handling signal: term'), at(2, 'INFO Shutting down')],
    { summary: expect.not.stringContaining('143'), advice: expect.stringContaining('same pod') },
  ],
  [
    "a migration's revision is no password",
    ["ERROR Can't locate revision identified by 'ae1027a6acf0'"],
    { summary: expect.stringContaining('ae1027a6acf0') },
  ],
  [
    "an autoscaler's row counts without its last columns",
    [
      'NAME  REFERENCE       TARGETS        MINPODS  MAXPODS  REPLICAS  AGE',
      'web   Deployment/web  <unknown>/70%  2        10',
    ],
    { cause: 'workload.autoscaler' },
  ],
  [
    'a last line that is cut is not quoted beside the whole one',
    [at(1, 'ERROR the ledger is out of balance'), at(2, 'ERROR the ledger is ou')],
    { evidence: [{ line: 1 }] },
  ],
  [
    "a bare probe failure beside a back-off is not the app's own call",
    [
      'Readiness probe failed: Get "http://10.244.2.9:8080/up": dial tcp 10.244.2.9:8080: connect: connection refused',
      'Back-off restarting failed container',
    ],
    { cause: 'crash.unknown' },
  ],
  [
    'events stay with the pod that the scheduler names',
    [
      'Normal  Scheduled  9m  default-scheduler  Successfully assigned shop/cart-0 to node-1',
      'Warning  BackOff  1m (x30 over 9m)  kubelet  Back-off restarting failed container',
      `$ kubectl describe pod ${WEB}`,
      'Events:',
      `Normal  Scheduled  9m  default-scheduler  Successfully assigned shop/${WEB} to node-1`,
    ],
    { about: { name: 'cart-0' } },
  ],
  [
    "a node's name in a lease is no pod's",
    [at(1, 'INFO cp-1.example.org_e2924774-3c97-4259-9b5d-e91f1a1cd5a7 became leader')],
    { commands: expect.arrayContaining(['kubectl describe pod POD']) },
  ],
  [
    "an agent's warning in the kubelet's words is no failed sandbox",
    [
      at(1, 'WARN failed to read the CNI config file, writing a new one'),
      at(2, 'INFO peer added'),
      at(3, 'INFO routes synced'),
      at(4, 'INFO tunnel is up'),
    ],
    { cause: 'none' },
  ],
  [
    'many undated restarts are not "nothing to fix"',
    [
      'State:  Running',
      'Last State:  Terminated',
      '  Reason:  Error',
      '  Exit Code:  2',
      '  Started:  Mon, 02 Mar 2026 01:00:00 +0000',
      '  Finished:  Mon, 02 Mar 2026 10:00:00 +0000',
      'Ready:  True',
      'Restart Count:  14',
    ],
    {
      needsMore: true,
      summary: expect.stringMatching(/the container exited with code 2 after 9 hours.*expect another/),
    },
  ],
  [
    "a repository that Helm cannot reach is no app's dependency",
    [
      '$ helm repo update',
      'Get "http://127.0.0.1:8879/index.yaml": dial tcp 127.0.0.1:8879: connect: connection refused',
    ],
    { cause: 'unknown' },
  ],
  [
    "Helm's warning is no part of the error above it",
    [
      'Error: INSTALLATION FAILED: execution error at (web/templates/secret.yaml:12:51): set the shared secret of the search index',
      'coalesce.go:223: warning: destination for db.storageClass is a table',
    ],
    { summary: expect.stringContaining('`set the shared secret of the search index`') },
  ],
  [
    "a template's file name is no YAML error",
    [
      'Error: INSTALLATION FAILED: hook web/templates/env.yaml: error validating data: unknown object type "nil" in ConfigMap.data.HOST',
    ],
    { title: 'The manifest was refused' },
  ],
  [
    'a program that only relays a failure is not blamed',
    ['LaunchError: worker 3 failed to start, see the logs'],
    { cause: 'unknown', summary: expect.stringContaining('only reports on something') },
  ],
  [
    'glog may print the year',
    ['E20260302 10:00:00.000001  1 store.cpp:39] the ledger is out of balance'],
    { cause: 'unknown', evidence: [{ line: 1 }] },
  ],
  ['one call to localhost is a guess', [at(1, REFUSED)], { confidence: 'low' }],
  [
    'the same call, refused again and again, is not',
    [1, 2, 3].map((second) => at(second, REFUSED)),
    { confidence: 'high' },
  ],
])('%s', (_name, lines, expected) => expect(explain(lines.join('\n'))).toMatchObject(expected));
