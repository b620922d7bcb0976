import type { Reason } from './reason.js';

/** Errors of frameworks and launchers, and then words that many programs use alike. */
export const PROGRAM_ERRORS: Reason[] = [
  {
    when: /still starting.{0,30}shut ?down/i,
    example: 'IllegalStateException: the server is still starting up, cannot shut down',
    advice:
      'That error comes as the app stops, so something else stopped it first. If no error stands above it, that is most often a liveness probe that gives it too little time to start.',
    command: 'kubectl describe pod POD',
  },
  {
    when: /WORKER TIMEOUT/,
    example: '[CRITICAL] WORKER TIMEOUT (pid:8)',
    advice:
      "A worker was busy for longer than Gunicorn's `--timeout`, 30 seconds by default. Look for a slow call or start-up and at the CPU limit, before you raise it.",
  },
  {
    when: /(?:qualifying bean of type|required a bean of type|resolve service for type) '([^']{1,200})'/,
    example: "No qualifying bean of type 'com.example.Mailer' available",
    advice:
      'Nothing provides $1. If the same build starts elsewhere, it is usually registered only under a profile or setting that this pod lacks. Compare the active profile and environment.',
  },
  {
    when: /BeanCurrentlyInCreation|form a cycle|circular (?:dependency|reference|import)/i,
    example: 'The dependencies of some of the beans form a cycle',
    advice:
      'Parts of the app need each other in order to start. That is in the build, not in the cluster, and often shows after a framework upgrade. Go back to the last image that started.',
  },
  {
    when: /issuer did not match|issuer mismatch|invalid issuer/i,
    example: 'oidc: issuer did not match the issuer returned by provider',
    advice:
      'The issuer in the settings must be exactly the one that the provider announces, with its scheme and any final slash. An in-cluster address usually differs from the public one.',
  },
  {
    when: /claim "kubernetes\.io\/serviceaccount\//,
    example: 'claim "kubernetes.io/serviceaccount/namespace" not found',
    advice:
      'Only the old ServiceAccount tokens have that claim, and since Kubernetes 1.21 pods get the new kind. Upgrade the app.',
  },
  {
    when: /signing key|\bJWKS?\b/i,
    example: 'could not fetch the signing key',
    advice:
      "It gets its keys from the identity provider, so usually the issuer URL is wrong or the pod cannot reach or trust it. Fetch the issuer's `/.well-known/openid-configuration` from inside the pod.",
  },
  {
    when: /(?:licen[sc]e|evaluation period|trial).{0,40}(?:expired|invalid|not valid)|(?:invalid|no valid) licen[sc]e/i,
    example: 'the license has expired',
    advice:
      "The product stops on its licence, not on anything in the cluster, so no restart helps. Give it a valid key or a free edition, or check the node's date.",
  },
  {
    when: /\b(?:must|please|need to) (?:update|upgrade)\b.{0,80}\d\.\d/i,
    example: 'please upgrade the server to 2.4 or later',
    advice:
      'One part is newer than another can take, often because only one of them is pinned. Upgrade to the version that the error asks for, or pin the newer part to the one that last worked.',
  },
  {
    when: /(?:locate|find|load|unknown|no such).{0,30}plugin|plugin.{0,60}not (?:found|installed|registered)/i,
    example: 'unable to locate plugin named example.io/store',
    advice:
      'The settings name a plugin that this container does not have. Plugins usually come with a variant of the image, or from an init container: check that this one is installed, in a version that fits.',
  },
  {
    when: /template: .{0,300}(?:not defined|nil pointer|can't evaluate)|TemplateSyntaxError|UndefinedError/,
    example: 'template: app.yaml:1: function "neq" not defined',
    advice:
      'A template failed to render, so nothing was done with it. It uses a function or value that this renderer does not have: correct it at the file and line that the error gives.',
  },
  {
    when: /jar file specification/,
    example: 'Error: -jar requires jar file specification',
    advice:
      '`java -jar` was given no file, so the variable or search that should name it came up empty. Check that the build copies the jar to where the start script looks.',
  },
  {
    when: /code = NotFound|\bNOT_FOUND:/,
    example: 'rpc error: code = NotFound desc = volume a not found',
    advice:
      'The gRPC server was reached, and does not have what was asked for. Usually it was deleted on that side, or the app calls another instance or account than the one that has it.',
  },
  {
    when: /code = InvalidArgument|\bINVALID_ARGUMENT:/,
    example: 'rpc error: code = InvalidArgument desc = bad name',
    advice:
      'The gRPC server was reached, and rejects the request itself, so no retry helps. The text after the code names the value: correct it, or match the versions of client and server.',
  },
  {
    when: /code = (?:FailedPrecondition|Aborted|AlreadyExists)|\b(?:FAILED_PRECONDITION|ALREADY_EXISTS):/,
    example: 'rpc error: code = Aborted desc = an operation is in progress',
    advice:
      'The gRPC server was reached, and its state is in the way: usually an earlier attempt still runs, or left something behind. Its log shows how that attempt ended.',
  },
  {
    when: /transport is closing/,
    example: 'rpc error: code = 13 desc = transport is closing',
    advice:
      "The gRPC connection was closed under the call. Usually the server restarted, only one side uses TLS, or a proxy dropped an idle connection. Read the server's log for that moment.",
  },
  {
    when: /upstream prematurely closed/,
    example: 'upstream prematurely closed connection while reading response header from upstream',
    advice:
      'The server behind nginx took the request and hung up. Usually its worker crashed, was killed for memory or by its own timeout, or keeps idle connections for less time than nginx does. Read its log.',
  },
  {
    when: /upstream sent too big header/,
    example: 'upstream sent too big header while reading response header',
    advice:
      "The reply's headers, usually login cookies, do not fit nginx's buffer. Raise `proxy_buffer_size` (`proxy-buffer-size` on an Ingress) to 16k.",
  },
  {
    when: /invalid literal for int|could not convert string|Parse(?:Int|Float|Bool)Error|\bFormatException/,
    example: "ValueError: invalid literal for int() with base 10: 'abc'",
    advice:
      'Text that should be a number is not. In a pod that is most often a variable that is empty, or carries a unit, quotes or a newline. See which value that line reads.',
  },
  {
    when: /URI is not absolute|Invalid URL|no protocol:|No scheme supplied|URI with undefined scheme/i,
    example: 'IllegalArgumentException: URI is not absolute',
    advice:
      'A URL lacks its `http://` or its host, usually because the setting that holds the base address is empty or has only a name. Look at what the pod really got.',
  },
  {
    when: /duplicate metrics collector|Duplicated timeseries|already (?:been )?registered|flag redefined/i,
    example: 'duplicate metrics collector registration attempted',
    advice:
      'The program sets one thing up twice. Usually the config lists a target or plugin twice, or a retry or reload ran its start-up again. Look for a duplicate entry, and for an earlier error.',
  },
  {
    when: /invalid ELF header|wrong ELF class/,
    example: 'bcrypt_lib.node: invalid ELF header',
    advice:
      "A native library was built for another system. Keep locally installed packages out of the build's context, and install them inside the image.",
  },
  // Lines that only pass on another failure
  {
    when: /Error creating bean with name '([\w.$]{1,80})'/,
    example: "Error creating bean with name 'orders': Unsatisfied dependency expressed through field 'store'",
    advice:
      'Spring lists each bean that needed the next, so $1 is most likely only a victim. The reason is the last `Caused by` or `nested exception`, most often a database that it cannot use or a property that is not set.',
  },
  {
    when: /Application run failed/,
    example: 'Application run failed',
    advice:
      'Spring Boot gave up during start-up. The reason is in the trace below this line, in its last `Caused by`.',
  },
  {
    when: /ELIFECYCLE|failed to boot\b|failed services|Kernel pid terminated|entered FATAL state/i,
    example: 'Worker failed to boot.',
    advice:
      'This line only reports that a part of the app failed. The reason is usually in the first error above it, so read the log from its start.',
  },
  {
    when: /exit(?:ed)? (?:with )?(?:status|code):? (?!0)\d|non-zero exit/i,
    example: 'running the hook: exit status 2',
    advice:
      "A program that it ran failed, and this line has only the exit code. That program's own message is usually just above.",
  },
  // The broadest words
  {
    when: /(?:not|n't|failed to|unable to) (?:shut ?down|stop|terminate) (?:gracefully|cleanly|in time|within)/i,
    example: 'the worker did not stop gracefully',
    advice:
      "The app was stopping already, so this is an effect. What stopped it is an earlier error, or else a probe or a rollout, which the pod's events show.",
  },
  {
    when: /context cancell?ed|CancelledError|TaskCanceled|InterruptedException/,
    example: 'sync failed: context canceled',
    advice:
      "The work was called off, which is an effect: its caller gave up, or the process was told to stop. Look above for the first error, and at the pod's events for a probe that killed it.",
  },
  {
    when: /deadline exceeded|timed? ?out\b|Timeout(?:Error|Exception)/i,
    example: 'start failed: context deadline exceeded',
    advice:
      'It gave up waiting. A timeout with no refusal usually means dropped packets (a NetworkPolicy or firewall), a slow dependency, or a CPU limit that starves the app.',
    command: 'kubectl get networkpolicy',
  },
  {
    when: /(?:unsupported|incompatible|minimum|requires?) .{0,40}version|version.{0,60}(?:not supported|mismatch|too old)/i,
    example: 'unsupported server version 5.7',
    advice:
      'Two parts are of versions that do not go together, often after a tag such as `latest` moved or only one was upgraded. Pin the pair that last worked, then upgrade in the order that the product gives.',
  },
  {
    when: /\bEOF\b|connection reset|broken pipe/i,
    example: 'handshake failed: EOF',
    advice:
      "What it was reading from or writing to closed early. On a connection, the other side usually restarted, or only one side uses TLS. Read that side's log for the same moment.",
  },
  {
    when: /invalid CIDR|CIDR.{0,40}(?:invalid|not valid|overlap)/i,
    example: 'invalid CIDR address: 10.0.0.0',
    advice:
      "An address range is empty, lacks its `/16`, or collides with another. It usually comes from a flag such as `--cluster-cidr`, or from the node's `podCIDR`.",
  },
  {
    when: /(?:not|n't) (?:yet )?(?:been )?(?:started|initiali[sz]ed|ready|running|bootstrapped)\b/i,
    example: 'the store has not been initialized',
    advice:
      'It used something that was not up yet. If that is another pod, Kubernetes starts them in no order, so the app must wait or retry. If it lasts, that part failed to start, and its own error is the one to read.',
  },
  {
    when: /\b(?:replica|standby|bootstrap|base ?backup|clone)\b.{0,40}\b(?:leader|primary|master)\b/i,
    example: "failed to bootstrap from leader 'db-0'",
    advice:
      "A new member could not copy its data from the leader. Usually the leader is not Ready, or refuses the replication user or this pod's address. The leader's log for that moment says which.",
  },
  {
    when: /already exists?\b/i,
    example: 'the index already exists',
    advice:
      'It creates something that an earlier run or another replica has created. That state outlives a restart, so each one fails alike: have the step skip what exists, or remove the leftover.',
  },
  {
    when: /(?<!command )not found|(?:does not|doesn't) exist|\bno such \w|(?:not|n't|unable to|failed to) (?:find|locate)/i,
    example: 'record id not found',
    advice:
      'Something is not where the app looks for it. Usually its name or id in the settings is wrong or stale, or what should create it has not run or is not up yet.',
  },
  {
    when: /\b(?:invalid|malformed|illegal|unsupported|not (?:valid|supported|allowed))\b|(?:not|unable to|failed to) parse/i,
    example: 'invalid shard layout "a"',
    advice:
      "A value was rejected, so a restart with the same input fails alike. At start-up it usually comes from a flag, a variable or the config: look for it in what the pod really got, where it may be empty or in an older version's form.",
  },
  {
    when: /\b(?:fail\w*|error)\b.{0,30}\b(?:REST|HTTP|API|RPC) (?:call|request)|\b(?:REST|HTTP|API|RPC) (?:call|request) (?:has )?failed/i,
    example: 'the API call failed',
    advice:
      'A call to another service failed, and this line does not say how. The `Caused by` or the lines around it tell a refusal or a timeout from a denial or a bad certificate.',
  },
  {
    when: /\b(?:statements?|quer(?:y|ies)|transaction) (?:has |have )?failed|(?:failed to|error) execut\w+ (?:\w+ )?(?:statement|query|sql)/i,
    example: 'the statement failed',
    advice:
      "This line leaves out the database's own error, which the database usually logs with the statement. Read its log for the same moment. After an upgrade, it is often a migration that has not run.",
  },
  {
    when: /an? (?:\w+ )?error (?:has )?occurred|unknown error|something went wrong|unexpected error\W*$/i,
    example: 'ClientException: An error has occurred.',
    advice:
      'This message is only a wrapper. The reason is in what it wraps: the last `Caused by` or inner exception of the whole trace, or the lines just above.',
  },
];
