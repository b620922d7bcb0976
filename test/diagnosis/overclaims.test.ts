import { describe, expect, test } from '@jest/globals';
import { explain } from '../support/corpus.js';

const at = (second, rest) => `2026-03-02T10:00:0${second}Z ${rest}`;
const said = (...lines) => explain(lines.join('\n'));
const having = (text) => expect.stringContaining(text);

describe('a pod that got past its scheduling', () => {
  const events = (started) => [
    'Warning  FailedScheduling  6m  default-scheduler  persistentvolumeclaim "ledger" not found',
    'Normal   Scheduled  5m  default-scheduler  Successfully assigned shop/ledger-0 to node-1',
    `Normal   Started  ${started}  kubelet  Started container ledger`,
  ];

  test('has recovered if it started once', () =>
    expect(said(...events('4m'))).toMatchObject({ status: 'recovered' }));

  test('has not if it keeps restarting', () =>
    expect(said(...events('1m (x4 over 4m)'))).toMatchObject({
      status: 'unknown',
      summary: having('keeps restarting'),
    }));
});

describe('a worker that is killed while its parent lives', () => {
  const KILLED = at(5, 'ERROR Worker (pid:12) was sent SIGKILL!');

  test.each([
    KILLED,
    at(5, 'WARNING: [pool www] child 12 exited on signal 9 (SIGKILL) after 30.2 seconds from start'),
    at(5, 'INFO exited: web (terminated by SIGKILL; not expected)'),
  ])('points at the memory limit, as a guess: %s', (line) =>
    expect(said(line)).toMatchObject({
      cause: 'crash.killed',
      confidence: 'low',
      summary: having('no `OOMKilled`'),
    }),
  );

  test('does not when its supervisor timed it out', () =>
    expect(said(at(4, 'WARNING WORKER TIMEOUT (pid:12)'), KILLED)).toMatchObject({
      cause: 'crash.killed',
      summary: having('need not be memory'),
    }));

  test('is old news after much work', () => {
    const work = Array.from({ length: 40 }, (_, n) => at(6, `INFO GET /orders/${n} 200`));
    expect(said(KILLED, ...work).cause).toBe('none');
  });
});

describe('a LoadBalancer', () => {
  const PODS = ['NAME    READY   STATUS    RESTARTS   AGE', 'web-0   1/1     Running   0          2h', ''];
  const listed = (address) => [
    'NAME   TYPE           CLUSTER-IP   EXTERNAL-IP   PORT(S)        AGE',
    `web    LoadBalancer   10.96.0.7    ${address.padEnd(14)}80:31000/TCP   2h`,
  ];
  const described = (...address) => [
    'Name:       web',
    'Namespace:  shop',
    'Labels:     <none>',
    'Selector:   app=web',
    'Type:       LoadBalancer',
    ...address,
    'Port:       http  80/TCP',
    'Endpoints:  10.42.0.4:80',
  ];
  const yaml = (...status) => [
    ...['apiVersion: v1', 'kind: Service', 'metadata:', '  name: web', 'spec:', '  type: LoadBalancer'],
    ...status,
  ];
  const TITLE = 'The Service has no external address yet';

  test.each([
    ['beside Ready pods', [...PODS, ...listed('<pending>')]],
    ['described', described()],
    ['as YAML', yaml('status:', '  loadBalancer: {}')],
  ])('with no address is not green: %s', (_name, lines) =>
    expect(said(...lines)).toMatchObject({ status: 'unknown', title: TITLE }),
  );

  test.each([
    ['beside Ready pods', [...PODS, ...listed('192.0.2.7')]],
    ['described', described('LoadBalancer Ingress:  192.0.2.7')],
    ['as YAML', yaml('status:', '  loadBalancer:', '    ingress:', '    - ip: 192.0.2.7')],
    ['as a manifest, which has no status', yaml()],
  ])('raises no alarm otherwise: %s', (_name, lines) => expect(said(...lines).title).not.toBe(TITLE));
});

test.each([
  [
    'a replica that has completed is not green',
    ['ledger-0  1/1  Running  0  6d', 'ledger-1  0/1  Completed  0  4d'],
    { title: 'One pod has ended, while its replicas run', needsMore: true },
  ],
  [
    'one restart is no crash loop',
    ['ledger-1  0/1  Running  1  15m'],
    { title: expect.stringMatching(/^The container has restarted/) },
  ],
  [
    'a status that is cut to one letter is not guessed',
    ['ledger-0  0/1  Init:0/1  0  5h', 'orders-0  0/1  I'],
    { cause: 'init.waiting' },
  ],
  ['a request to stop may be a rollout', [at(1, 'INFO Received SIGTERM, exiting')], { confidence: 'low' }],
  [
    "a check that someone ran by hand is not the app's call",
    ['curl -v http://192.0.2.7/', 'Failed to connect to 192.0.2.7 port 80: Connection timed out'],
    { confidence: 'low' },
  ],
  [
    'a list of possible reasons reports none of them',
    [at(1, 'FATAL the ledger is out of balance'), '', 'Possible causes:', '* the database is unreachable'],
    { cause: 'app.exception' },
  ],
  [
    'a log sink that is down does not explain a fatal error',
    [at(1, "ERROR can't connect to syslog"), at(1, 'FATAL the ledger is out of balance')],
    { cause: 'app.exception' },
  ],
  [
    "an error in a log says more than a Deployment's count",
    [
      'NAME   READY   UP-TO-DATE   AVAILABLE   AGE',
      'web    0/1     1            0           38m',
      '',
      at(1, 'ERROR the ledger is out of balance'),
    ],
    { summary: having('out of balance') },
  ],
  [
    "a crash report's error is quoted, and not its last field",
    [at(1, '[error] exception exit: ledger_unbalanced'), at(1, '[error] heap_size: 2586')],
    { summary: having('ledger_unbalanced') },
  ],
  [
    'an arrow before a step is no chain of causes',
    ['--> Waiting for the rollout to end', 'web-0  0/1  CrashLoopBackOff  4  3m'],
    { cause: 'crash.unknown' },
  ],
  [
    'the trace of a slow call is no normal work',
    [
      'E0302 10:00:01.000001  1 reflector.go:1] Failed to list *v1.Pod: dial tcp 10.96.0.1:443: i/o timeout',
      'I0302 10:00:01.000002  1 trace.go:2] Trace[42]: "Reflector ListAndWatch" (total time: 30001ms):',
    ],
    { cause: 'app.api-unreachable', confidence: 'high' },
  ],
])('%s', (_name, lines, expected) => expect(said(...lines)).toMatchObject(expected));

describe('beside a Ready pod', () => {
  const READY = ['web-0  1/1  Running  0  3h', ''];
  const logged = (...lines) => ['$ kubectl logs web-0', ...lines];
  const missed = (seen) => [
    '$ kubectl describe pod web-0',
    `Warning  Unhealthy  ${seen}  kubelet  Readiness probe failed: HTTP probe failed with statuscode: 503`,
  ];
  const warned = (age) => [`${age}  Warning  VolumeResizeFailed  persistentvolumeclaim/data  over the limit`];
  const certificate = (ready) => ['NAME      READY   SECRET    AGE', `web-tls   ${ready}   web-tls   3h`];
  const disk = (used) => [
    'Filesystem      Size  Used Avail Use% Mounted on',
    `/dev/sdb         20G   20G     0 ${used} /data`,
  ];
  const node = (readOnly) => [
    'Name:   node-1',
    'Roles:  <none>',
    'Taints: <none>',
    'Unschedulable: false',
    'Conditions:',
    '  Type                 Status  Reason',
    `  ReadonlyFilesystem   ${readOnly}   Checked`,
    '  Ready                True    KubeletReady',
  ];
  const killed = (second) => at(second, `ERROR Worker (pid:${second}) was sent SIGKILL!`);
  const UP = at(7, 'INFO Application startup complete.');

  test.each([
    ['a probe that keeps missing', missed('15s (x400 over 2h)'), missed('2h (x12 over 2h)')],
    ["a claim's warning", warned('30s'), warned('50m')],
    ['a row of another kind', certificate('False'), certificate('True ')],
    ['a full disk', disk('100%'), disk(' 40%')],
    ["a node's condition", node('True '), node('False')],
    ['an error that came twice', logged(killed(1), killed(5), UP), logged(UP)],
    ['a complaint', ['customers are logged out since the deploy'], ['could you have a look at this one?']],
  ])('%s is not green, and its harmless twin is', (_name, doubtful, harmless) => {
    expect(said(...READY, ...doubtful)).toMatchObject({ needsMore: true, confidence: 'low' });
    expect(said(...READY, ...harmless)).toMatchObject({ status: 'healthy', needsMore: false });
  });

  test.each([
    ['WARNING: [pool www] child 8 exited on signal 11 (SIGSEGV)', "One of the app's processes died"],
    ['INFO gave up: queue entered FATAL state', 'watches only the main process'],
  ])("a child's end is not the container's: %s", (line, words) =>
    expect(said(...READY, ...logged(at(1, line), at(2, line))).summary).toContain(words),
  );
});

test.each([['Done.'], ['Backup completed successfully']])(
  'a script that ends with "%s" has not got over the tool that failed',
  (last) =>
    expect(
      said(
        'backup-k2x9d  0/1  Completed  0  2h',
        '$ kubectl logs backup-k2x9d',
        'pg_dump: error: password authentication failed for user "backup"',
        last,
      ),
    ).toMatchObject({ title: having('error near the end'), needsMore: true }),
);

test.each([
  [
    "a pull by hand does not show the node's platform",
    [
      'web-0  0/1  ImagePullBackOff  0  5m',
      '$ docker pull registry.example/web:1',
      'no matching manifest for linux/arm64/v8 in the manifest list entries',
    ],
    { cause: 'image.unknown' },
  ],
  [
    "a command's error is said to be the command's",
    ['$ psql -h db', 'psql: error: connection to server at "db", port 5432 failed: Connection refused'],
    { summary: having('run by hand') },
  ],
  [
    'a tip reports nothing',
    ['web-0  0/1  CrashLoopBackOff  7  14m', 'Tip: if you see "permission denied" on /data, set fsGroup.'],
    { cause: 'crash.unknown' },
  ],
  [
    'traces that are lost in a shutdown did not cause it',
    [
      'web-0  0/1  CrashLoopBackOff  7  14m',
      at(1, 'INFO shutting down'),
      at(1, 'ERROR flush traces: dial tcp 127.0.0.1:4317: connect: connection refused'),
    ],
    { cause: 'crash.unknown' },
  ],
  [
    "a Job's failed try is over when a try of the same age has completed",
    ['migrate-8xk2d  0/1  Error  0  2d', 'migrate-p4m7z  0/1  Completed  0  2d'],
    { cause: 'none' },
  ],
  [
    'a claim that waits for its first pod holds none up',
    [
      'NAME      STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE',
      'scratch   Pending                                      fast           20s',
      '',
      '5s  Normal  WaitForFirstConsumer  persistentvolumeclaim/scratch  waiting for first consumer to be created before binding',
    ],
    { summary: having('Pending by design') },
  ],
  [
    'a probe that has failed since the pod was scheduled never passed',
    [
      'Name:  web-0',
      'Containers:',
      '  web:',
      '    Liveness:  http-get http://:8080/health delay=10s timeout=1s period=10s #success=1 #failure=3',
      'Events:',
      '  Normal   Scheduled  12m  default-scheduler  Successfully assigned shop/web-0 to node-1',
      '  Warning  Unhealthy  1m (x18 over 12m)  kubelet  Liveness probe failed: HTTP probe failed with statuscode: 404',
    ],
    { advice: having('Point the probe at a path') },
  ],
])('%s', (_name, lines, expected) => expect(said(...lines)).toMatchObject(expected));

describe('a KeyError in capitals', () => {
  const raisedBy = (line) =>
    said(
      'Traceback (most recent call last):',
      '  File "/app/main.py", line 2, in <module>',
      `    ${line}`,
      "KeyError: 'EU_WEST'",
    );

  test('is an env var when the code reads the environment', () =>
    expect(raisedBy('os.environ["EU_WEST"]').commands.join()).toContain('set env'));

  test('is none when it reads another dictionary', () =>
    expect(raisedBy('limits[region]')).toMatchObject({ commands: [], confidence: 'low' }));
});

describe('an app that starts after a call has failed', () => {
  const REFUSED = at(1, 'ERROR kafka: dial tcp 10.96.8.3:9092: connect: connection refused');
  const UP = at(7, 'INFO listening on :8080');

  test('has only possibly got through', () =>
    expect(said(REFUSED, UP)).toMatchObject({ status: 'recovered', summary: having('can start without') }));

  test('has not if it gave up', () =>
    expect(said(REFUSED, at(6, 'WARN giving up on kafka'), UP).status).not.toBe('recovered'));
});

test.each([
  [
    'a name in a table of two columns is no symptom',
    ['NAME                   AGE', 'pod-crashloopbackoff   90d', '', 'web-0  1/1  Running  0  3h'],
    { status: 'healthy' },
  ],
  [
    'an error that a finished Job went past is no failure',
    [
      'job.batch/clean   Complete   1/1   6s   82m',
      '$ kubectl logs job/clean',
      "find: '/data/lost+found': Permission denied",
    ],
    { status: 'healthy' },
  ],
  [
    'a retry before a clean exit raises no doubt',
    [
      'migrate-x7k2p  0/1  Completed  0  12m',
      '$ kubectl logs migrate-x7k2p',
      at(1, 'dial tcp 10.96.4.12:5432: connect: connection refused, retrying in 2s'),
      at(3, 'applied 3 steps'),
    ],
    { needsMore: false },
  ],
  [
    'a disk that has room again has recovered',
    [
      at(1, 'WARN flood stage disk watermark [95%] exceeded on [es-0]'),
      at(9, 'INFO low disk watermark [85%] no longer exceeded on [es-0]'),
    ],
    { status: 'recovered' },
  ],
  [
    'inodes run out too',
    [
      'web-0  1/1  Running  0  3h',
      '',
      'Filesystem  Inodes   IUsed IFree IUse% Mounted on',
      '/dev/sdb  1310720 1310720     0  100% /data',
    ],
    { title: having('a disk is full') },
  ],
  [
    'a mounted program is always full',
    [
      'web-0  1/1  Running  0  3h',
      '',
      'Filesystem  Size  Used Avail Use% Mounted on',
      '/dev/root   1.2G  1.2G     0 100% /usr/sbin/docker-init',
    ],
    { needsMore: false },
  ],
  [
    "kubectl's warning is no log of the app",
    [
      '$ kubectl apply -f web.yaml',
      'Warning: spec.template: a field is deprecated',
      '$ kubectl get pods',
      'web-0  1/1  Running  0  3h',
    ],
    { summary: having('I have not seen its log') },
  ],
  [
    'a sentence that has ended is not joined to the line below',
    [
      '$ kubectl drain node-1',
      'error when evicting the pod of the cart, as that would break the budget of its owner.',
      'evicting pod shop/cart-0',
    ],
    { summary: expect.stringMatching(/^The command logs `[^`]+owner`/) },
  ],
  [
    'a kill that the server got over is still quoted',
    [
      at(1, 'LOG:  server process (PID 44) was terminated by signal 9: Killed'),
      at(3, 'LOG:  database system is ready to accept connections'),
    ],
    { summary: having('signal 9') },
  ],
])('%s', (_name, lines, expected) => expect(said(...lines)).toMatchObject(expected));

test('a description that ends in its first container is not green, and what is left of it is no log', () => {
  const { summary, needsMore } = said(
    ...['Name:    web-0', 'Status:  Running', 'Containers:', '  reloader:', '    State:  Running'],
    ...['    Ready:  True', '    Mounts:', '      /etc/config from config (ro)', '      /var/ru'],
  );
  expect(needsMore).toBe(true);
  expect(summary).toContain('may have more containers');
  expect(summary).not.toContain('logs');
});

describe('a step of the start that is over', () => {
  const failed = (image) =>
    `Warning  Failed  9m  kubelet  Failed to pull image "${image}": dial tcp 10.0.0.9:443: i/o timeout`;
  const PULLED = 'Normal  Pulled  8m  kubelet  Successfully pulled image "shop/proxy:1"';
  const STARTED = 'Normal  Started  8m  kubelet  Started container proxy';

  test('is not green while the pod is not seen to be Ready', () =>
    expect(said(failed('shop/proxy:1'), PULLED, STARTED)).toMatchObject({
      status: 'recovered',
      title: having('does not show whether the pod is Ready'),
      needsMore: true,
    }));

  test("is not over for one image because another's container started", () =>
    expect(said(failed('shop/proxy:1'), failed('shop/web:2'), PULLED, STARTED)).toMatchObject({
      status: 'failing',
      cause: 'image.network',
    }));

  test('is scheduling, once a probe has run', () =>
    expect(
      said(
        'Readiness probe failed: HTTP probe failed with statuscode: 503',
        'pod has unbound immediate PersistentVolumeClaims',
      ),
    ).toMatchObject({ cause: 'ready.probe', status: 'failing' }));
});

describe('a cause that is only likely', () => {
  const LOOKUP = ['+ nslookup peers.shop', "** server can't find peers.shop: NXDOMAIN"];

  test.each([
    [
      'a script that carries on',
      [...LOOKUP, '+ [[ 1 -eq 1 ]]', '+ ALONE=true', '+ mkdir /data'],
      'app.dns',
      'low',
    ],
    ['a script that gives up', [...LOOKUP, '+ [[ 1 -eq 1 ]]', '+ echo', '+ exit 1'], 'app.dns', 'high'],
    [
      'a volume in another zone, beside nodes that lack room',
      ['0/4 nodes are available: 1 node(s) had volume node affinity conflict, 3 Insufficient memory.'],
      'schedule.volume-zone',
      'low',
    ],
    [
      "a pull by hand, on what may be another platform than the node's",
      [
        'Error: ImagePullBackOff',
        '$ docker pull shop/web:2',
        'no matching manifest for linux/amd64 in the manifest list entries',
      ],
      'image.platform',
      'low',
    ],
    [
      'a log that ends on its settings',
      [at(1, 'ERROR error loading config from /etc/web.yaml')],
      'app.config',
      'high',
    ],
  ])('%s', (_name, lines, cause, confidence) => expect(said(...lines)).toMatchObject({ cause, confidence }));

  test('is never a variable that was given its default', () =>
    expect(said('REGION not set. Setting it to default value: "eu"', at(1, 'INFO order stored')).cause).toBe(
      'none',
    ));
});

test.each([
  [
    '8:06:10 AM | web-0 | Readiness probe failed: dial tcp 10.244.1.7:8080: connect: connection refused',
    'port 8080',
  ],
  ['/start.sh: line 20:    19 Killed   java -jar web.jar', "A probe's kill would have ended the script too"],
  [
    'Warning  Failed  1m  kubelet  Failed to pull image "shop/web:2": rpc error: code = Unknown desc =',
    'cut off here',
  ],
])('the reply to %s says "%s"', (line, words) => expect(said(line).summary).toContain(words));
