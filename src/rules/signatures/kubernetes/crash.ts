import type { Signature } from '../signature.js';

/** How a container's process ended. */

export const OUT_OF_MEMORY: Signature[] = [
  {
    source: 'the runtimes',
    strength: 'exact',
    pattern: /(?<![\w-])(?:OOM-?[Kk]illed|oom-?killed(?![\w-]))(?!"?[:=] ?false)/,
    example: 'terminated: OOMKilled',
    notFor: ['"OOMKilled": false', 'Started container oomkilled-demo'],
  },
  {
    source: 'runc, crun, Docker',
    strength: 'exact',
    pattern:
      /memory limit (?:could be |is )?too low|Minimum memory limit allowed|unable to set memory limit/i,
    example: [
      'memory limit too low?',
      'Minimum memory limit allowed is 6MB',
      'unable to set memory limit to 1024',
    ],
  },
  {
    source: 'Linux, kubelet',
    strength: 'exact',
    pattern:
      /Memory cgroup out of memory|Out of memory: Kill(?:ed)? process|oom-kill:|invoked oom-killer|System OOM encountered/i,
    example: [
      'Memory cgroup out of memory',
      'Out of memory: Killed process 812',
      'oom-kill:constraint=CONSTRAINT_MEMCG',
      'java invoked oom-killer',
      'System OOM encountered',
    ],
  },
];

export const EXIT_ON_FAULT: Signature[] = [
  {
    source: 'POSIX',
    strength: 'exact',
    pattern: /(?:exit code |ExitCode:)13[2-69]\b|Signal:(?:4|6|11)\b/,
    example: ['terminated: Error: exit code 139', 'listed as Signal:11'],
    notFor: ['exit code 137'],
  },
];

export const FAULT_IN_LOG: Signature[] = [
  {
    // Go prints `[signal SIGSEGV` below a nil-pointer panic, which is the better answer.
    source: 'Linux, shells',
    strength: 'exact',
    pattern:
      /^(?!\[signal ).{0,300}?(?:segmentation fault|\bsegfault\b|\bSIG(?:SEGV|ILL|ABRT|BUS|FPE)\b|illegal instruction|core dumped)/i,
    example: ['Segmentation fault (core dumped)', 'SIGILL: illegal instruction'],
    notFor: ['[signal SIGSEGV: segmentation violation code=0x1]'],
  },
  {
    source: 'glibc, MongoDB',
    strength: 'exact',
    pattern: /double free|does not support x86-64-v|requires a CPU with AVX/i,
    example: [
      'double free or corruption',
      'Fatal glibc error: CPU does not support x86-64-v2',
      'MongoDB 5.0+ requires a CPU with AVX support',
    ],
  },
  {
    source: 'any',
    strength: 'generic',
    pattern: /signal:? (?:4|6|11)\b|(?:exit(?:ed with)? (?:code|status):?|terminated with) 13[249]\b/i,
    example: ['terminated by signal 11', 'exited with code 139', 'Last state: Terminated with 139: Error'],
    notFor: ['received signal 15'],
  },
];

export const EXIT_ZERO: Signature[] = [
  {
    source: 'kubelet',
    strength: 'exact',
    pattern: /^terminated: (?:Completed|exit code 0)|^listed as Completed/,
    example: ['terminated: Completed', 'listed as Completed'],
  },
];

/** A container's state and its last state, on one line. */
export const RESTARTED_AFTER_SUCCESS: Signature[] = [
  {
    source: 'Rancher',
    strength: 'exact',
    pattern: /^CrashLoopBackOff .{0,400}Last state: Terminated with 0?: Completed/,
    example: 'CrashLoopBackOff (back-off 10s) | Last state: Terminated with 0: Completed',
    notFor: ['CrashLoopBackOff (back-off 10s) | Last state: Terminated with 1: Error'],
  },
];

export const EXIT_ON_KILL: Signature[] = [
  {
    source: 'POSIX',
    strength: 'exact',
    pattern: /(?:exit code |ExitCode:)(?:137|143)\b|Signal:(?:9|15)\b/,
    example: ['terminated: Error: exit code 137', 'listed as Signal:9'],
  },
];

export const KILL_IN_LOG: Signature[] = [
  {
    source: 'any',
    strength: 'generic',
    pattern: /exited with exit (?:code|value)\b\D{1,40}137\b/,
    example: 'Process exited with exit value [search]: 137',
    notFor: ['Process exited with exit value [search]: 0'],
  },
  {
    source: 'any',
    strength: 'generic',
    pattern:
      /^Killed$|\d Killed {1,30}\S|signal: killed|(?:exit(?:ed with)? (?:code|status):?|Terminated with) \(?(?:137|143)\b/,
    example: ['Killed', '/start.sh: line 4: 7 Killed java', 'signal: killed', 'exited with code 137'],
    notFor: ['Killed 3 idle sessions'],
  },
];

/** The kernel's OOM killer picks the largest process. When that is a worker, its parent lives to report it. */
export const WORKER_KILLED: Signature[] = [
  {
    source: 'gunicorn, PHP-FPM, PostgreSQL, nginx, Celery, supervisord, Fluentd',
    strength: 'generic',
    pattern:
      /\b(?:was sent|(?:exited|terminated|killed|died|unexpectedly) (?:on|by|with|due to)|exited prematurely:) '?(?:signal:? (?:9\b|SIGKILL)|SIGKILL)/,
    example: [
      'Worker (pid:12) was sent SIGKILL!',
      'child 12 exited on signal 9 (SIGKILL) after 30.2 seconds from start',
      'server process (PID 77) was terminated by signal 9: Killed',
      "Process 'worker-2' pid:12 exited with 'signal 9 (SIGKILL)'",
      'exited: web (terminated by SIGKILL; not expected)',
      'Worker 1 finished unexpectedly with signal SIGKILL',
    ],
    notFor: ['child 12 exited on signal 15 (SIGTERM)', 'sending SIGKILL to the remaining processes'],
  },
];

export const TOLD_TO_STOP: Signature[] = [
  {
    source: 'any',
    strength: 'generic',
    pattern:
      /(?:received|caught|got|handling|signal)\b.{0,20}(?:SIGTERM|signal:? (?:15|term(?:inated)?)\b)|SIGTERM\)? (?:signal )?(?:received|caught)/i,
    example: ['Received SIGTERM', 'SIGTERM received'],
    notFor: ['registered a handler for SIGTERM'],
  },
  {
    source: 'Go',
    strength: 'generic',
    pattern: /signal"?[=:] ?"?terminated/i,
    example: 'signal=terminated',
    notFor: ['connection terminated'],
  },
];

export const EXIT_NON_ZERO: Signature[] = [
  {
    source: 'kubelet',
    strength: 'exact',
    pattern: /^terminated: .{0,40}exit code [1-9-]/,
    example: 'terminated: Error: exit code 1',
    notFor: ['terminated: Completed: exit code 0'],
  },
];

export const CRASH_LOOP: Signature[] = [
  {
    source: 'kubelet',
    strength: 'exact',
    pattern:
      /CrashLoopBackOff|back-off (?:\S+ )?restarting failed|^listed as (?:Init:)?(?:Error|ExitCode)|^terminated: Error$/i,
    example: [
      'CrashLoopBackOff',
      'back-off 5m0s restarting failed container',
      'listed as Init:Error',
      'terminated: Error',
    ],
  },
  {
    source: 'Job controller',
    strength: 'exact',
    pattern: /BackoffLimitExceeded|reached the specified backoff limit/,
    example: ['BackoffLimitExceeded', 'Job has reached the specified backoff limit'],
  },
];

export const CHILD_EXITED: Signature[] = [
  {
    source: 'Go',
    strength: 'generic',
    pattern: /^exit status [1-9]\d{0,2}$/,
    example: 'exit status 1',
    notFor: ['exit status 0'],
  },
  {
    source: 'kubelet',
    strength: 'exact',
    pattern: /container finished" .{0,300}exitCode=[1-9]/,
    example: '"Generic (PLEG): container finished" podID=_ exitCode=1',
  },
  {
    source: 'supervisord',
    strength: 'exact',
    pattern: /exit status [1-9]\d*; not expected|entered FATAL state/i,
    example: ['exited: web (exit status 1; not expected)', 'gave up: web entered FATAL state'],
  },
  {
    source: 'any',
    strength: 'generic',
    pattern:
      /(?:process|command(?! terminated)|container) (?:\S+ )?(?:exited|terminated) with (?:exit )?(?:code|status|value)(?: \[\w{1,20}\])?:? [1-9]/i,
    example: ['process web exited with code 2', 'Process exited with exit value [search]: 1'],
    // The second is what `kubectl exec` says of the command that it ran.
    notFor: ['process web exited with code 0', 'command terminated with exit code 1'],
  },
  {
    source: "Kubernetes' client libraries",
    strength: 'exact',
    pattern: /ContainerStateTerminated[({].{0,200}?[eE]xitCode[=:][1-9]/,
    example: [
      'ContainerStateTerminated(containerID=null, exitCode=1)',
      '&ContainerStateTerminated{ExitCode:2,',
    ],
  },
];
