import type { Signature } from '../signature.js';

/** What the runtime, an init or a shell writes to a container's log when its command does not start. */

export const WRONG_FORMAT: Signature[] = [
  {
    source: 'errno',
    strength: 'exact',
    pattern: /exec format error|cannot execute binary file/i,
    example: ['exec /app: exec format error', 'bash: /app: cannot execute binary file'],
  },
  {
    source: 'a shell that reads a binary as a script',
    strength: 'generic',
    pattern:
      /(?<![a-z])ELF.{0,20}not found|syntax error: (?:word unexpected \(expecting "\)"\)|unexpected "\(")/i,
    example: ['/app: line 1: ELF: not found', '/app: line 1: syntax error: unexpected "("'],
    notFor: ['the bookshelf was not found'],
  },
];

export const ENTRYPOINT_MISSING: Signature[] = [
  {
    source: 'runc',
    strength: 'exact',
    pattern:
      /^exec \S+ no such file|exec (?:user|container) process.{0,120}no such file|executable file not found in \$PATH$(?<!getting credentials.{0,200})/i,
    example: [
      'exec /app: no such file or directory',
      'exec user process caused: no such file or directory',
      'exec: "serve": executable file not found in $PATH',
    ],
  },
  {
    source: 'tini, dumb-init',
    strength: 'exact',
    pattern: /\bexec \S+ failed: No such file|\[dumb-init\] \S+ No such file/i,
    example: [
      '[FATAL tini (7)] exec serve failed: No such file or directory',
      '[dumb-init] serve: No such file or directory',
    ],
  },
  {
    source: 'env, bash',
    strength: 'exact',
    pattern: /^(?:\/usr\/bin\/)?env: .{1,60}No such file|bad interpreter/i,
    example: ["/usr/bin/env: 'node': No such file or directory", '/bin/sh^M: bad interpreter'],
  },
];

export const SHELL_COMMAND_MISSING: Signature[] = [
  {
    source: 'sh, bash',
    strength: 'exact',
    pattern:
      /^(?:\S{0,80}sh|\S{1,100}\.sh|\/\S{1,100}): (?:(?:line )?\d+: )?(?:exec: (?:line \d+: )?)?\S+: (?:(?:command )?not found|cannot execute: req.+)$/,
    example: ['sh: wge: not found', '/start.sh: line 4: /app: cannot execute: required file not found'],
  },
  {
    source: 'sh, bash',
    strength: 'generic',
    pattern:
      /^(?:\S{0,80}sh|\S{1,100}\.sh|\/\S{1,100}): (?:(?:line )?\d+: )?(?:exec: (?:line \d+: )?)?\S+: No such file or directory$/,
    example: '/start.sh: line 4: /app/serve: No such file or directory',
    notFor: ['cat: /app/VERSION: No such file or directory'],
  },
];

export const ENTRYPOINT_NOT_EXECUTABLE: Signature[] = [
  {
    source: 'runc',
    strength: 'exact',
    pattern:
      /^exec \S+ (?:permission denied|operation not permitted)|exec (?:user|container) process.{0,120}(?:permission denied|not permitted)/i,
    example: ['exec /app: permission denied', 'exec user process caused: permission denied'],
  },
  {
    source: 'tini, dumb-init',
    strength: 'exact',
    pattern: /\bexec \S+ failed: Permission|\[dumb-init\] \S+ Permission/i,
    example: ['[FATAL tini (7)] exec /app failed: Permission denied', '[dumb-init] /app: Permission denied'],
  },
  {
    source: 'sh, bash',
    strength: 'exact',
    pattern:
      /^(?:\S{0,80}sh|\S{1,100}\.sh|\/\S{1,100}): (?:(?:line )?\d+: )?(?:exec: (?:line \d+: )?\S+|\S+\.sh|\.\/\S+): Permission denied$/i,
    example: '/bin/sh: 1: ./run: Permission denied',
    notFor: ['/start.sh: line 4: /data/out.log: Permission denied'],
  },
];

/** A shell's exit codes. A program is free to use them for something else. */
export const EXIT_NOT_FOUND: Signature[] = [
  {
    source: 'POSIX',
    strength: 'generic',
    pattern: /(?:exit code |ExitCode:)127\b/,
    example: 'terminated: Error: exit code 127',
    notFor: ['exit code 1'],
  },
];

export const EXIT_NOT_EXECUTABLE: Signature[] = [
  {
    source: 'POSIX',
    strength: 'generic',
    pattern: /(?:exit code |ExitCode:)126\b/,
    example: 'terminated: Error: exit code 126',
    notFor: ['exit code 1'],
  },
];
