import { expect, test } from '@jest/globals';
import { explain, verdictOf } from '../support/corpus.js';

/** Each is the shortest text that tells one kind of output from its look-alike. */
test.each([
  [
    "a CSI driver's log of a failed mount",
    'volume.mount failing',
    'E0302 10:00:01.000001 1 mount_linux.go:232] Mount failed: exit status 32',
    'Output: mount: /mnt/data: wrong fs type, bad option, bad superblock on /dev/sdc.',
  ],
  [
    'a Go panic that was caught, and logged in a field',
    'app.exception failing',
    String.raw`level=error msg="giving up" stack="goroutine 1 [running]:\npanic({0x9a1c20?, 0xc3f1a0?})\nmain.run()"`,
  ],
  [
    'an error whose chain runs over several lines',
    'admission.webhook failing',
    'Error: UPGRADE FAILED: cannot patch "web":',
    '  failed calling webhook "policy.example.org":',
    '    dial tcp 10.0.0.9:443: i/o timeout',
  ],
  [
    'a login that got no answer',
    'app.dependency-unreachable failing',
    'ERROR failed to authenticate: dial tcp 10.0.0.9:636: connect: connection refused',
  ],
  [
    'a login that the server cut off',
    'app.dependency-auth failing',
    'ERROR Authentication failed: connection reset by peer',
  ],
  ['a login that was turned down', 'app.dependency-auth failing', 'ERROR failed to authenticate as orders'],
  [
    'a token that was turned down',
    'app.dependency-auth failing',
    'FATAL cannot join: invalid authorization token',
  ],
  [
    'an event that was broken before its first telling word',
    'sandbox.ip-exhausted failing',
    'Warning  FailedCreatePodSandBox  2m  kubelet  Failed to create pod',
    'sandbox: failed to setup network for sandbox "3f9a":',
    'no IP addresses available in range set: 10.4.0.1-10.4.0.62',
    'Warning  FailedCreatePodSandBox  1m  kubelet  Failed to create pod sandbox: failed to setup network for sandbox',
  ],
  [
    'a list with a pod in error and one that is only unready',
    'unknown unknown',
    'proxy-0   1/2   Running                      0   30s',
    'db-0      0/1   CreateContainerConfigError   0   30s',
  ],
  [
    "the kubelet's log under disk pressure",
    'evict.disk failing',
    'W0302 10:00:01.000001 812 eviction_manager.go:156] Failed to admit pod web-0 - node has conditions: [DiskPressure]',
  ],
  [
    "the kubelet's log under memory pressure",
    'evict.memory failing',
    'I0302 10:00:01.000001 812 eviction_manager.go:380] "Eviction manager: must evict pod(s) to reclaim" resourceName="memory"',
  ],
  [
    'a list with a pod that crashes and others that wait for it',
    'crash.unknown failing',
    'agent-x2x4z    0/1   Init:0/1           0   20m',
    'driver-k8p2m   0/1   CrashLoopBackOff   8   20m',
  ],
  [
    'a klog record that was broken after its header, of a watch that RBAC denies',
    'app.rbac failing',
    'E0302 10:00:01.000001 1 reflector.go:138]',
    'informers/factory.go:134:',
    'Failed to watch *v1.Secret: unknown (get',
    'secrets)',
  ],
  [
    'a pull error in short lines',
    'image.auth failing',
    'ErrImagePull: unable to pull image:',
    '  reading manifest 2.1 in',
    '  registry.example.org/shop/web:',
    '  authentication required',
  ],
  [
    'an event with the chain of a runtime written in Rust',
    'sandbox.runtime failing',
    'Warning  FailedCreatePodSandBox  5s  kubelet',
    '  Failed to create pod sandbox: rpc error: code = Unknown desc = start the VM',
    '',
    'Caused by:',
    '    0: Connection refused (os error 111)',
  ],
  [
    'two lines that an editor happened to break at one column',
    'admission.quota failing',
    'Error creating: pods "reporting-6b7c9d5f4-x2x4z" is forbidden: [maximum',
    'cpu usage per Container is 1500m, but limit is 2500m, as is the maximum',
    'memory usage per Pod, which is 2Gi]',
  ],
  [
    'a list that client-go gets after failing to',
    'app.api-unreachable recovered',
    'E0302 10:00:01.000001 1 reflector.go:140] failed to list *v1.Pod: dial tcp 10.96.0.1:443: connect: connection refused',
    'I0302 10:00:31.000001 1 trace.go:205] Trace[42]: "Reflector ListAndWatch" (total time: 12000ms):',
    'Trace[42]: ---"Objects listed" error:<nil> 12000ms (10:00:31.000)',
  ],
  ['flags that exclude each other', 'app.config failing', 'FATAL --tls cannot be used with --plain'],
  ["librdkafka's lost broker", 'app.dependency-unreachable failing', 'FATAL Local: Broker transport failure'],
  [
    "CRI-O's word for a bad reference",
    'image.invalid-name failing',
    'Failed to pull image "web:1@sha256:0": Invalid image name "web:1@sha256:0", unknown transport "web"',
  ],
  [
    'a pull error whose chain starts in plain words',
    'image.network failing',
    'image pull failed for registry.example.org/web:2: pinging container registry registry.example.org:',
    'dial tcp 10.0.0.9:443: connect:',
    'connection refused',
  ],
  [
    'an event whose message starts below its row',
    'start.bad-mount failing',
    'Warning  Failed  kubelet, node-1  Error:',
    '  container create failed: error mounting "/data" to rootfs at "/srv/data":',
    '  read-only file system',
  ],
  [
    "a condition's folded message on its own",
    'admission.pod-security failing',
    `    message: 'pods "web-x2x4z" is forbidden: violates`,
    `      PodSecurity "baseline:latest": privileged'`,
  ],
  [
    'a traceback whose code holds the words of another cause',
    'app.exception failing',
    'Traceback (most recent call last):',
    '  File "/app/main.py", line 9, in run',
    '    retry(on="connection refused")',
    'ZeroDivisionError: division by zero',
  ],
  [
    "Node's print of a system error that nothing caught",
    'app.exception failing',
    '[Error: EISDIR: illegal operation on a directory, read] {',
    '  errno: -21',
    '}',
  ],
  [
    'a lease that is given up while stopping for another reason',
    'unknown unknown',
    'E0302 10:00:01.000001 1 main.go:90] "problem running manager" err="no such tenant"',
    'E0302 10:00:01.000002 1 internal.go:517] "error received after stop sequence was engaged" err="leader election lost"',
  ],
  [
    'a request that ran out of time',
    'app.dependency-unreachable failing',
    'ERROR sync failed: Post "https://billing.example.org/v1/usage": context deadline exceeded',
  ],
  [
    "an old scheduler's reason on the line below",
    'schedule.resources failing',
    'Warning  FailedScheduling  pod (web-0) failed to fit in any node',
    "fit failure on node (node-1): Node didn't have enough resource: CPU, requested: 900, used: 400, capacity: 1000",
  ],
  [
    "an old kubelet's failed hook",
    'start.hook failing',
    'Warning  FailedSync  Error syncing pod: RunContainerError: "PostStart handler: command exited with 1"',
  ],
  [
    "an old kubelet's probe kills, seen between two of them",
    'crash.liveness failing',
    'web-0   1/1   Running   6   9m',
    'Normal  Killing  1m (x6 over 8m)  kubelet, node-1  Killing container with id docker://web:Container failed liveness probe.. Container will be killed and recreated.',
  ],
  [
    'a pod that is Ready seconds after a probe killed it',
    'crash.liveness failing',
    'web-0   1/1   Running   1   50s',
    'Normal  Killing  5s  kubelet  Container web failed liveness probe, will be restarted',
  ],
  [
    'a pod that has been Ready for long since a probe killed it',
    'crash.liveness recovered',
    'web-0   1/1   Running   1   50m',
    'Normal  Killing  45m  kubelet  Container web failed liveness probe, will be restarted',
  ],
  [
    "OpenShift's event for a probe",
    'ready.probe failing',
    'Warning  ProbeError  9s (x90 over 15m)  kubelet  Readiness probe error: HTTP probe failed with statuscode: 503',
  ],
  ['"ELF" inside a word', 'app.exception failing', 'FATAL the bookshelf index was not found'],
  ['"ELF" as a shell reads a binary', 'start.exec-format failing', '/app/run: line 1: ELF: not found'],
  [
    'an error that a wrapper passes on as information',
    'unknown unknown',
    '2026-03-02 10:00:01.000001 I | tool: ERROR the store is odd',
  ],
  ["etcd's one-letter level", 'app.exception failing', '2026-03-02 10:00:01.000001 C | raft: lost its log'],
  [
    'a wrapped error that is indented as a quotation',
    'app.rbac failing',
    '    FATAL could not start the controller that keeps the routes: pods are',
    '    not available to it, as the request for them was refused: User',
    '    "system:serviceaccount:shop:router" cannot list resource "pods"',
  ],
  [
    'a wrapped error with a quoted name at the start of a line',
    'admission.webhook failing',
    'could not create the pod, and will try again in a few seconds from now',
    'because of this: Internal error occurred: failed calling webhook',
    '"sidecar-injector.example.org": dial tcp 10.0.0.9:443: i/o timeout',
  ],
  [
    'a ServiceAccount with no token yet',
    'admission.service-account failing',
    'Error creating: No API token found for service account "web"',
  ],
  [
    'a privileged container that the API server does not allow',
    'admission.pod-security failing',
    'Error creating: Pod "web-0" is invalid: spec.containers[0].securityContext.privileged: Forbidden: disallowed by cluster policy',
  ],
  [
    'a kill below a record that ends in a colon',
    'crash.killed failing',
    '2026-03-02 10:00:01 INFO Loading model:',
    'Killed',
  ],
  [
    'help text below an error',
    'app.dependency-unreachable failing',
    'Error: failed to open store: dial tcp 10.0.0.9:5432: connect: connection refused',
    '      --interval duration  how often to sync, must be at least 1s',
  ],
  [
    "Node's print of an error with a message field",
    'app.dns failing',
    'FetchError: request failed',
    "  message: 'request failed',",
    '  [cause]: Error: getaddrinfo ENOTFOUND db.shop',
  ],
  [
    'a signal below Python frames that quote no code',
    'crash.signal failing',
    '  File "/app/main.py", line 20 in <module>',
    'Segmentation fault (core dumped)',
  ],
  [
    "an error below a StatefulSet's event",
    'app.dependency-unreachable failing',
    'Normal  SuccessfulCreate  5m  statefulset-controller  create Pod web-0 in StatefulSet web successful',
    'Error: connect ECONNREFUSED 10.0.0.9:5432',
  ],
  [
    'a rejected login whose address sets a time limit',
    'app.dependency-auth failing',
    'ERROR Authentication failed for mongodb://db:27017/shop?connectTimeoutMS=3000',
  ],
  [
    "a list with an unready pod and a Job's old failure",
    'ready.probe failing',
    'web-0          0/1   Running   0   20m',
    'backup-x2x4z   0/1   Error     0   12d',
  ],
  [
    'a system error that Node printed and outlived',
    'none healthy',
    "[Error: ENOENT: no such file or directory, open '/app/.cache'] {",
    '}',
    '2026-03-02 10:00:01 INFO listening on :8080',
  ],
])('%s is %s', (_name, verdict, ...lines) => expect(verdictOf(lines.join('\n'))).toBe(verdict));

test('a description that ends before the limits does not show that there are none', () => {
  const head =
    'web:\n  Image: shop/web:2\n  Last State: Terminated\n    Reason: OOMKilled\n    Exit Code: 137\n';
  expect(explain(head)).toMatchObject({ cause: 'crash.oom', fixes: ['memory-limit'] });
  expect(explain(`${head}  Environment: <none>\n`)).toMatchObject({
    summary: expect.stringContaining('It has no limit'),
    fixes: [],
  });
});

test.each([
  'FATAL invalid api key:\n  9f8e7d6c5b4a39281706f5e4d3c2b1a0',
  'FATAL the server turned down:\n  9f8e7d6c5b4a39281706f5e4d3c2b1a0',
  'FATAL login failed using credentials:\n  app / 9f8e7d6c5b4a39281706f5e4d3c2b1a0',
  'FATAL invalid api key: 9f8e7d6c5b4a39281706f5e4d3c2b1a0',
])('a value that may be a secret is not quoted with its error: %j', (text) => {
  const diagnosis = explain(text);
  expect(diagnosis.evidence).toHaveLength(1);
  expect(JSON.stringify(diagnosis)).not.toContain('9f8e7d6c');
});

test("a probe's kill of one container does not revive the old trouble of another", () => {
  const container = (name, reason) =>
    `  ${name}:\n    State: Running\n    Last State: Terminated\n      Reason: ${reason}\n      Exit Code: 137\n    Ready: True\n    Restart Count: 1\n`;
  const kill = 'Normal  Killing  30s  kubelet  Container proxy failed liveness probe, will be restarted';
  expect(
    explain(
      `Name: web-0\nContainers:\n${container('web', 'OOMKilled')}${container('proxy', 'Error')}Events:\n  ${kill}`,
    ),
  ).toMatchObject({ cause: 'crash.liveness', status: 'failing', fixes: [] });
});
