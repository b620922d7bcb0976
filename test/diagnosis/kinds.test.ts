import { expect, test } from '@jest/globals';
import { verdictOf } from '../support/corpus.js';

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
])('%s is %s', (_name, verdict, ...lines) => expect(verdictOf(lines.join('\n'))).toBe(verdict));
