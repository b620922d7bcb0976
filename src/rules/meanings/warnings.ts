import type { Meaning } from './meaning.js';

/** Warnings that programs print on an ordinary start, and that people take for the cause. */
export const ROUTINE_WARNINGS: Omit<Meaning, 'advice'>[] = [
  {
    pattern: /\bdeprecated\b|will be removed in/i,
    example: 'the option --log-format is deprecated',
    means: 'Its warning of something deprecated is about a later version. For now that still works.',
  },
  {
    pattern:
      /(?:unknown|unrecogni[sz]ed) (?:config\w* )?(?:option|setting|property)|parameter '\S{1,80}' in <|isn't a known config/i,
    example: 'Unknown config option: cluster.listen_address',
    means:
      'It warns of a setting that it does not know, and goes on without it. If you rely on that setting, it is misspelt, misplaced or of another version.',
  },
  {
    pattern:
      /Transparent Huge Pages|overcommit[_ ]|somaxconn|TCP backlog|vm\.swappiness|increase number of max_open_files/i,
    example: 'The TCP backlog setting of 511 cannot be enforced',
    means: 'Its warning about a kernel setting is tuning advice, which matters only under load.',
  },
  {
    pattern: /illegal reflective access|SLF4J: |Unable to load native-hadoop|sun\.reflect\.Reflection/i,
    example: 'An illegal reflective access operation has occurred',
    means: 'Its warning from the JVM or a library is printed on every start, and stops nothing.',
  },
  {
    pattern:
      /insecure mode|empty password|Security risk|default (?:cluster )?(?:admin|credentials)|command line interface (?:can be|may not be)/i,
    example: 'running in insecure mode, which is discouraged',
    means: 'Its warning is about security, and does not stop it from working.',
  },
  {
    pattern: /Neither --kubeconfig nor --master was specified/,
    example: 'Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.',
    means: 'Its warning about `--kubeconfig` is normal in a pod, where it uses its ServiceAccount.',
  },
  {
    pattern: /watch of \S+ ended with|too old resource version/,
    example: 'watch of *v1.Pod ended with: very short watch',
    means: 'Its warning of a watch that ended is routine: the client lists again by itself.',
  },
];
