import { expect, test } from '@jest/globals';
import { explain, verdictOf } from '../support/corpus.js';
import { crashLoop } from '../support/pastes.js';

const log = (...lines) => lines.map((line, second) => `2026-03-02T10:00:0${second}Z ${line}`).join('\n');
const REFUSED = 'dial tcp 10.0.0.9:5432: connect: connection refused';
const WORK = ['INFO loading plans', 'INFO loading prices', 'INFO loading taxes'];

test.each([
  ['an exact signature that ends the log', 'high', log(`FATAL ${REFUSED}`)],
  ['one with some work after it', 'low', log(`ERROR ${REFUSED}`, ...WORK)],
  ['a generic phrase', 'low', log('ERROR a bucket name is required', WORK[0])],
  ['one that ends the log', 'high', log('ERROR a bucket name is required')],
  [
    'one that the crash loop bears out',
    'high',
    `${crashLoop()}\n${log('ERROR the call ended with status 500')}`,
  ],
  ['one that a failed start bears out', 'high', log('ERROR cannot start: the call ended with status 500')],
  ['one that another seconds', 'high', log('ERROR cannot load the settings: a bucket name is required')],
  [
    'a generic phrase with one meaning, that ends the log',
    'high',
    log('ERROR the CRD topics is not installed'),
  ],
  ['the same with work after it', 'low', log('ERROR the CRD topics is not installed', WORK[0])],
  ['a bare 5xx', 'low', log('ERROR the call ended with status 500')],
  ['an error that cannot pass by itself', 'high', log('ERROR no matches for kind "Topic"', WORK[0])],
  ['one that can', 'low', log(`ERROR ${REFUSED}`, WORK[0])],
  ['a warning of a wrong password', 'high', log('WARN pq: password authentication failed for user "cart"')],
  ['a database on localhost', 'high', log('ERROR dial tcp 127.0.0.1:5432: connect: connection refused')],
  [
    'a failed connection after settings that were not read',
    'low',
    log('ERROR the option db.host is missing', `ERROR ${REFUSED}`),
  ],
  [
    "a missing file in the kubelet's log",
    'low',
    'E0302 10:00:01.000001 812 kubelet_volumes.go:90] "cleanup stopped" err="open /var/lib/kubelet/a: no such file or directory"',
  ],
  ['a wrapper with no reason', 'low', log('FATAL could not connect to the database')],
  [
    'two causes that explain as much',
    'low',
    log(`ERROR ${REFUSED}`, 'ERROR open /data/a: permission denied'),
  ],
  ['a known type of bug that ends the log', 'high', log("ERROR NameError: name 'cart' is not defined")],
  [
    'the same in an app that has come up',
    'low',
    log('INFO listening on :8080', "ERROR NameError: name 'cart' is not defined"),
  ],
  [
    'a known error at which Helm stopped',
    'high',
    'Error: INSTALLATION FAILED: failed to download "shop/web"',
  ],
  ['an unknown one', 'low', 'Error: INSTALLATION FAILED: the chart is out of phase'],
  [
    "the kubelet's message without its event",
    'high',
    'Failed to pull image "shop.example.org/web:1": Head "https://shop.example.org/v2/web/manifests/1": EOF',
  ],
  [
    'a missing Secret that the paste also lists',
    'low',
    'Warning  FailedMount  9s  kubelet  MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found\n\nNAME      TYPE     DATA   AGE\nweb-tls   Opaque   2      5s',
  ],
  [
    'one that a listing lacks',
    'high',
    'Warning  FailedMount  9s  kubelet  MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found\n\nNAME      TYPE     DATA   AGE\napi-tls   Opaque   2      5s',
  ],
  ["an error below a person's own command", 'low', '$ ./sync-users\nerror: unknown shorthand flag: x'],
  [
    'one beside a kubeconfig',
    'low',
    'reading the kubeconfig\nError: open /etc/admin.conf: no such file or directory',
  ],
  ['one below `kubectl logs`', 'high', '$ kubectl logs web-0\nerror: unknown shorthand flag: x'],
  ['an unknown error', 'low', log('FATAL the flux is out of phase')],
])('%s is %s', (_name, confidence, text) => {
  const diagnosis = explain(text);
  expect(diagnosis).toMatchObject({ status: 'failing', confidence });
  expect(diagnosis.title.startsWith('Possibly: ')).toBe(confidence === 'low');
});

test.each([
  ['0/1   CrashLoopBackOff   4   9m', 'high'],
  ['0/1   ImagePullBackOff   0   9m', 'high'],
  ['0/1   Terminating   0   9m', 'low'],
  ['1/2   Running   1 (6s ago)   90s', 'low'],
])('a row that says only `%s` is %s', (row, confidence) => {
  expect(explain(`web-7d9f8b6c5-x2x4z   ${row}`)).toMatchObject({
    status: 'failing',
    needsMore: true,
    confidence,
  });
});

test('a recovery that only the end of start-up suggests is a guess too', () => {
  expect(explain(log(`ERROR ${REFUSED}`, 'INFO Started Orders in 9 seconds')).title).toBe(
    'Possibly recovered',
  );
  expect(explain(log(`ERROR ${REFUSED}`, 'INFO connected to postgres')).title).toBe(
    'Recovered: nothing to fix',
  );
});

test('a guess names what may bear it out', () => {
  expect(explain(log('ERROR a bucket name is required', WORK[0])).notes[0]).toMatch(
    /describe pod.* may bear this out/,
  );
});

test('an unknown error is quoted and called unknown, and nobody is blamed', () => {
  const { title, summary, evidence } = explain(log('ERROR the flux is out of phase', 'ERROR Aborting'));
  expect(title).toMatch(/don't know/);
  expect(summary).toMatch(/`the flux is out of phase`.* can't tell whether/);
  expect(evidence[0].line).toBe(1);
});

test("a log with no error is not green, and asks for the pod's state", () => {
  expect(explain(log(...WORK))).toMatchObject({
    cause: 'none',
    confidence: 'low',
    needsMore: true,
    commands: ['kubectl describe pod POD', 'kubectl logs POD --previous --tail=50'],
  });
});

test('green says what was checked, and what was not', () => {
  const row = 'NAME    READY   STATUS    RESTARTS   AGE\ncart-0  1/1     Running   0          3h';
  expect(explain(row)).toMatchObject({
    confidence: 'high',
    summary: expect.stringMatching(/Ready.*not seen its log/),
  });
  expect(explain(`${row}\n${log(...WORK)}`).summary).toMatch(/Ready.*logs no error/);
});

test.each([
  ['a lost connection that the app only warns of', log('WARN watch ended: http2: client connection lost')],
  [
    'a remark before an unknown error',
    '2026/03/02 10:00:00 probing: open /etc/app/extra.yaml: no such file or directory\n2026/03/02 10:00:01 run finished with error: gate Flux is unregistered',
  ],
  ['one error of a server that is up', log('INFO listening on :8080', 'ERROR request 12: Unauthorized')],
  [
    'one warning of a server that is up',
    log('INFO listening on :8443', 'WARN remote error: tls: bad certificate'),
  ],
  [
    'a job that a running app cannot start',
    log('INFO listening on :8080', 'ERROR cannot start job 4: a date is required'),
  ],
  ['tracing that does not start', log('ERROR failed to initialize tracing: the exporter is not configured')],
  ['a variable that is named like a code', 'SERVICE_DISABLED=false'],
  ['a missing file with no name', log('FATAL cannot register: No such file or directory')],
  [
    'a neighbour on localhost that does not answer',
    log('ERROR dial tcp 127.0.0.1:8222: connect: connection refused'),
  ],
  ['a pod that is only listed as not Ready', 'web-0   0/1   Running   0   9m'],
  ['a few restarts with no time, on a Ready pod', 'web-0   1/1   Running   3   12m'],
])('%s is no sure failure', (_name, text) => {
  expect(explain(text).confidence).toBe('low');
});

test('a pod that has not started leads those that only wait', () => {
  const listing = 'agent-x7k2p   0/1   Running   0   9m\nserver-0   0/1   Pending   0   9m';
  expect(explain(listing)).toMatchObject({ status: 'unknown', about: { name: 'server-0' } });
});

test.each([
  [
    'a description that is cut before its second container’s state',
    'Containers:\n  proxy:\n    Image: proxy:1\n    State: Running\n    Ready: True\n  web:\n    Image: web:2',
  ],
  [
    'a listing with restarts of unknown time',
    'web-0   1/1   Running   0   47h\n**db-0   1/1   Running   8   47h**\ncache-0   1/1   Running   0   47h',
  ],
  [
    'events that show a container started twice',
    'Normal  Started  18m (x2 over 20m)  kubelet  Started container web',
  ],
])('%s is not green', (_name, text) => {
  expect(explain(text)).toMatchObject({ needsMore: true, confidence: 'low' });
});

test('a command that failed under `kubectl exec` is no crash of the container', () => {
  expect(explain('ls: /data: Stale file handle\ncommand terminated with exit code 1').cause).not.toBe(
    'crash.unknown',
  );
});

test('a runtime message that no signature knows is quoted, and not said to be missing', () => {
  const { cause, summary } = explain(
    'Last State: Terminated\n  Reason: ContainerCannotRun\n  Message: mkdir /var/lib/x: file exists\n  Exit Code: 128',
  );
  expect([cause, summary]).toEqual(['start.runtime', expect.stringContaining('file exists')]);
});

test.each([
  ['one error at the end of an excerpt', 'unknown unknown', log('ERROR cannot tune the flux: out of phase')],
  [
    'one that keeps coming',
    'app.exception failing',
    log(...Array(3).fill('ERROR cannot tune the flux: out of phase')),
  ],
  [
    "a banner's instructions",
    'none healthy',
    log('INFO ready') + '\nIf the server fails to start, check its permissions:',
  ],
  [
    "an app's words in kubectl's error",
    'unknown unknown',
    'Error from server: access denied: failed to authenticate with the proxy',
  ],
  [
    'the rest of a command',
    'unknown unknown',
    '$ helm install web shop/web \\\n  --set env.error=DB_URL_is_not_set \\\n  --set failed.mode=fatal',
  ],
  [
    'a hook that timed out',
    'client.helm-release failing',
    'Error: UPGRADE FAILED: post-upgrade hooks failed: timed out waiting for the condition',
  ],
  [
    "a 503 with its proxy's reason",
    'app.dependency-unreachable failing',
    'HTTP/1.1 503 Service Unavailable\n\nupstream connect error or disconnect/reset before headers. reset reason: connection failure',
  ],
  ['a pod that is Terminating at 5 seconds', 'unknown unknown', 'web-0   0/1   Terminating   0   5s'],
  [
    'one that a watch shows replaced',
    'unknown unknown',
    'web-0   0/1   Terminating   0   3h\nweb-0   0/1   Pending   0   0s',
  ],
  [
    'a sandbox that broke again after a start',
    'sandbox.runtime failing',
    [
      'Normal   Started                 3m   kubelet  Started container web',
      'Warning  FailedCreatePodSandBox  2m   kubelet  Failed to create pod sandbox: rpc error: code = Unavailable desc = transport is closing',
      'Normal   Pulled                  90s  kubelet  Container image "shop/web:1" already present on machine',
    ].join('\n'),
  ],
])('%s shows no more than %s', (_name, verdict, text) => expect(verdictOf(text)).toBe(verdict));

test.each([
  [
    "a start script's error before the app dies of another",
    'cp: /etc/extra: No such file or directory\nPrepared.\n2026-03-02T10:00:00Z FATAL failed to migrate: version 7 is dirty',
  ],
  [
    'a common phrase above an unknown exception',
    '2026-03-02 10:00:00 ERROR Cannot find driver for the trip\ncom.shop.TripException: seats\n\tat com.shop.Trip.book(Trip.java:7)',
  ],
  [
    'a Ready pod whose log ends on failing retries',
    'web-0  1/1  Running  0  9m\n$ kubectl logs web-0\n2026-03-02T10:00:00Z DEBUG Error while connecting to a peer, retrying',
  ],
])('is not sure of %s', (_name, text) => expect(explain(text).confidence).toBe('low'));
