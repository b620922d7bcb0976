import type { Fact, Subject } from '../evidence/model.js';
import { anyCase } from '../evidence/patterns.js';
import { UP_AGAIN } from './app-network.js';
import { isCrashing } from './container-state.js';
import { NO_SPACE } from './leaves.js';
import { by, type Case, type Rule } from './rule.js';
import { code, describe, innermost, kubectl, logs, podName, restarted, sh, who } from './wording.js';

const app = (found: Case): string => who(found, 'The app');
const pathIn = ({ fact }: Case): string | undefined =>
  /(?:^|[\s'"(=‘])(\.?\/[\w.@-][\w./@-]{0,300})(?![\w./@-]*:\d)/.exec(fact.text)?.[1];

const MISSING_CODE = anyCase(
  /ModuleNotFoundError|No module named|ImportError|Cannot find (?:module|package)|MODULE_NOT_FOUND|ClassNotFoundException|NoClassDefFoundError|NoSuchMethodError: |UnsatisfiedLinkError|UnsupportedClassVersionError|Could not find or load main class|Unable to access jarfile|can't open file '\S+\.py|no main manifest attribute/,
  /error (?:while )?loading shared librar|cannot open shared object|GLIBC(?:XX)?_[\d.]+' not found|symbol lookup error|undefined symbol|Error relocating|cannot load such file|GemNotFound|Could not find (?:gem|\S+ in any of the sources)|Could not load file or assembly|DllNotFound|must install or update \.NET|Can't locate \S+ in @INC|Class "?[\w\\]+"? not found|Failed opening required|Could not import module/,
  /\(LoadError\)|ERR_(?:DLOPEN_FAILED|REQUIRE_ESM|PACKAGE_PATH_NOT_EXPORTED)|DistributionNotFound|PackageNotFoundError|no required module provides|Unable to load dynamic library|Call to undefined function|could not find driver|No suitable driver|Cannot load driver class|Failed to load (?:driver class|native)|application '\S+\.dll' does not exist|there is no package called|module '\S+' not found:/,
);

const BAD_SETTING = anyCase(
  /(?:env(?:ironment)?[ _]?var(?:iable)?s?|env)\b.{0,80}(?:not (?:set|defined|found|provided)|missing|required|empty|undefined|must be)|(?:missing|required|undefined|unset|empty) .{0,40}(?:env(?:ironment)?\b|variable|setting|config|option|flag|parameter|propert)|unbound variable|parameter (?:null or )?not set/,
  /flag provided but not defined|unknown (?:shorthand )?(?:flag|option|command|directive|setting|argument)|unrecognized (?:option|argument|flag|VM option|configuration)|invalid (?:value|argument) "[^"]*" for|required flag|unexpected argument|flag needs an argument|Invalid (?:maximum|initial) heap size/,
  /(?:invalid|bad|malformed|incorrect|wrong) .{0,20}config|config(?:uration)?\S* (?:file )?(?:\S+ )?(?:error|is invalid|invalid|not found|does not exist|validation|test failed|is missing)|(?:error|fail(?:ed|ure)|unable|cannot|can't|could not|couldn't) .{0,30}(?:load|pars|read|validat|decod|process|open|find)\w* .{0,40}(?:config|settings)|errors? in config/,
  /ImproperlyConfigured|Config(?:uration)?(?:Exception|Error)|Could not resolve placeholder|Failed to (?:bind properties|configure a DataSource)|validation errors? for \w*(?:Settings|Config)|OptionsValidationException|yaml: (?:line|unmarshal)|error converting YAML|(?:Scanner|Parser|YAML)(?:Error|Exception)|toml: |nginx: \[emerg\]|\[emerg\] \d/,
  /\.(?:ya?ml|conf|cfg|toml|ini|properties|json|env|pem|crt|key)['"]?(?::| failed| \().{0,12}(?:no such file|not found|is a directory)|no such file or directory[:,] (?:open )?'\S+\.(?:ya?ml|conf|cfg|toml|ini|properties|json|env|pem|crt|key)'/,
  /FATAL CONFIG FILE ERROR|Bad directive|unknown variable '|error initializing configuration|field \S+ not found in type|cannot unmarshal \S+ .{0,60}into|unknown (?:field|key|config)|mapping values are not allowed|did not find expected|Missing `?secret_key_base|No application encryption key|Missing encryption key|ConnectionString property has not been initialized|NotPresent|key not found: "[A-Z_]+"|Missing script|max virtual memory areas|Fatal error in configuration|no such option/,
  /unable to load in-cluster configuration|no configuration has been provided|serviceaccount\/(?:token|namespace): no such file|superuser password is not specified|password option is not specified|need to specify one of|bootstrap checks? fail|database "[^"]+" does not exist|Unknown database '|(?:invalid|malformed|unsupported|cannot parse) (?:\w+ )?(?:url|uri|dsn|connection string|protocol scheme)|incompatible with server/,
);
const UNSET_NAME =
  /KeyError: '[A-Z][A-Z\d_]+'|\b[A-Z][A-Z\d]*_[A-Z\d_]{1,60}['"`]? (?:is |was )?(?:not (?:set|defined|provided|configured|found)|required|missing|undefined|empty|must be|cannot be)|(?:[Mm]issing|[Ss]et|[Ss]pecify|[Pp]rovide|[Ii]nvalid) .{0,20}\b[A-Z]{2,}_[A-Z_]{2,}/;
const VAGUE_SETTING =
  /\b(?:is required|must (?:be (?:set|specified|provided|defined|configured|one of)|specify|provide|not be empty)|(?:cannot|can't) be (?:empty|blank)|not (?:configured|specified|provided)|is not set|no \w+(?: \w+)? (?:specified|provided|configured)|invalid (?:port|duration|value|syntax)|missing required)\b|^Usage(?: of \S+)?:/i;

const STALE_STATE =
  /(?:lock|pid) ?file.{0,100}(?:exists|found|present)|\.(?:lock|pid)\b.{0,60}(?:exists|already)|stale (?:lock|pid|file handle)|server is already running|unclean shutdown|transport endpoint is not connected/i;
const EXCEPTION =
  /^(?:panic: |fatal error: |Exception in thread|Unhandled |Uncaught |Traceback \(most|terminate called)|panicked at|Observed a panic|Application run failed|APPLICATION FAILED TO START|(?:uncaught|unhandled) ?(?:exception|(?:promise )?rejection)\b|PHP Fatal error|(?:^|Caused by: |\s)(?:[a-z][\w$]{0,40}\.){0,12}[A-Z]\w{1,60}(?:Exception|Error)(?: \[\w+\])?(?:: |$)|\([A-Z][\w:]{1,60}Error\)$/;

const isLast = ({ log }: Fact): boolean => log?.routineAfter === 0;
const isGrave = ({ level }: Fact): boolean => level === 'error' || level === 'fatal';
const lastWords = (fact: Fact, subject: Subject): boolean => isLast(fact) && isCrashing(fact, subject);

/** What goes wrong inside the container. These come before the network's rules, whose words are more general. */
export const APP_PROCESS_RULES: Rule[] = [
  {
    id: 'app.heap',
    title: "The app's runtime ran out of heap",
    stage: 'run',
    match: [
      by(
        'app',
        /(?<![+\w])(?:java\.lang\.)?OutOfMemory(?:Error|Exception)\b|heap out of memory|Reached heap limit|GC overhead limit|runtime: out of memory|\bMemoryError\b|Allowed memory size of \d+|std::bad_alloc|insufficient memory for the Java|Could not reserve enough space for|memory allocation of \d+ bytes failed|NoMemoryError|fatal error: out of memory|Fatal (?:JavaScript|process) (?:OOM|out of memory)|Java heap space|OutOfDirectMemoryError/,
      ),
    ],
    beats: ['crash.signal', 'app.exception', 'app.permission', 'app.dependency-unreachable'],
    leads: ['revisions'],
    explain(found) {
      const limit = found.container?.limits.memory;
      const setting = found.pick(/(JavaScript|heap limit)/)
        ? '`--max-old-space-size`'
        : found.pick(/(Metaspace)/)
          ? '`-XX:MaxMetaspaceSize`'
          : found.pick(/(java)/i)
            ? '`-Xmx` or `-XX:MaxRAMPercentage`'
            : "the runtime's memory setting";
      return {
        summary: `${app(found)} filled the memory that its own runtime allows. The kernel did not kill it${limit ? `; the container's limit is ${code(limit)}` : ''}.${restarted(found)}`,
        advice: `Raise ${setting}, and keep the container's limit about a quarter above it. If it fills again, look for a leak.`,
      };
    },
  },
  {
    id: 'app.open-files',
    title: 'The app ran out of file handles or watches',
    stage: 'run',
    match: [
      by(
        'app',
        /too many open files|\bEMFILE\b|(?:inotify|file watchers).{0,80}(?:limit|reached|no space)|limit.{0,40}(?:inotify|file watchers)|No file descriptors available/i,
      ),
    ],
    beats: ['app.exception', 'app.dependency-unreachable', 'app.dns', 'app.disk-full'],
    explain: (found) =>
      found.pick(/(inotify|watch|fsnotify)/i)
        ? {
            summary: `${app(found)} hit the node's limit on inotify watches, which all its pods share.`,
            advice: 'Raise the limits on the node.',
            commands: [
              'sysctl -w fs.inotify.max_user_instances=1024 fs.inotify.max_user_watches=1048576  # on the node',
            ],
          }
        : {
            summary: `${app(found)} has as many files and sockets open as it may.`,
            advice:
              'Look for connections or files that are never closed. If the load is real, raise `nofile` in the runtime.',
          },
  },
  {
    id: 'app.disk-full',
    title: "The app's disk is full",
    stage: 'run',
    match: [
      by(
        'app',
        anyCase(
          NO_SPACE,
          /flood.stage (?:disk )?watermark.{0,40}exceeded|database space exceeded|insufficient disk space|not enough (?:free )?(?:disk )?space/,
        ),
      ),
    ],
    beats: ['app.exception'],
    leads: ['claims'],
    explain: (found) => ({
      summary: `${app(found)} has no space left to write ${code(pathIn(found), 'its data')}.`,
      advice: 'Enlarge the volume or delete old data on it.',
      commands: [kubectl(found, sh`exec ${podName(found)} -- df -h`), kubectl(found, 'get pvc')],
    }),
  },
  {
    id: 'app.port-in-use',
    title: "The app's port is already taken",
    stage: 'run',
    match: [
      by(
        'app',
        /address (?:already |is )?in use|EADDRINUSE|port \S+ (?:is |was )?already (?:in use|allocated)|Only one usage of each socket/i,
      ),
    ],
    beats: ['app.exception', 'app.config'],
    clearedBy: /listening (?:on|at)/i,
    leads: ['revisions'],
    explain: (found) => ({
      summary: `${app(found)} cannot listen on ${code(found.pick(/(?:tcp[46]?|udp|to|use|on) \S{0,60}:(\d{2,5})\b/, /port (\d+)/i), 'its port')}: something else holds it.`,
      advice:
        "Containers of one pod share their ports, and with `hostNetwork` they share the node's. Move one of the two listeners.",
    }),
  },
  {
    id: 'app.module-missing',
    title: 'A module or library is missing from the image',
    stage: 'run',
    match: [by('app', MISSING_CODE)],
    beats: ['app.exception', 'app.config', 'start.command-not-found'],
    leads: ['revisions'],
    explain: (found) => ({
      summary: `${app(found)} cannot load ${code(found.pick(/(?:named|module|package|name|assembly|file) ['"]([^'"]+)/, /(?:libraries:|library|Exception:|FoundError:|main class|jarfile|such file --) ([^\s:]+)/, /(GLIBC\w*_[\d.]+)/), 'a part of its code')}.`,
      advice:
        "Add it to the image, or go back to the last image that worked. Check too that no volume is mounted over the app's folder. A restart won't help.",
    }),
  },
];

export const APP_GENERAL_RULES: Rule[] = [
  {
    id: 'app.permission',
    title: 'The app lacks permission on a file or system call',
    stage: 'run',
    match: [
      by(
        'app',
        /permission denied|read-?only file ?system|operation not permitted|\bE(?:ACCES|ROFS|PERM)\b|PermissionError|UnauthorizedAccessException|is not writ[ae]ble|wrong ownership|(?:invalid|insufficient) permissions|must be (?:run as )?root|has group or world access|Permission ?Denied, message|Access to the path \S+ is denied|not (?:readable|writable) by|(?:no|not have) (?:write )?permissions? to (?:write|create|read)|could not change permissions/i,
      ),
      by('app', /AccessDeniedException(?:\[|: )\.?\//),
    ],
    beats: ['app.exception', 'app.config'],
    clearedBy: UP_AGAIN,
    leads: ['revisions'],
    explain(found) {
      const path = pathIn(found);
      const port = found.pick(/(?:bind|listen)\D{0,30}(?:[\d.]{7,15})?:(\d{2,3})\b/);
      if (found.pick(/(read-?only|EROFS)/i))
        return {
          summary: `${app(found)} tries to write ${code(path, 'a file')} on a read-only file system.`,
          advice:
            'Mount an `emptyDir` there. `readOnlyRootFilesystem`, and ConfigMap and Secret mounts, allow no writes.',
        };
      if (port)
        return {
          summary: `${app(found)} is not root, so it may not listen on port ${port}.`,
          advice: 'Listen on a port above 1023, or add the `NET_BIND_SERVICE` capability.',
        };
      return path
        ? {
            summary: `${app(found)} runs as a user that is denied ${code(path)}.`,
            advice:
              "On a volume, set `securityContext.fsGroup` to the app's group; NFS and hostPath ignore that and need a `chown`. Otherwise run as the user that the image expects.",
          }
        : {
            summary: `${app(found)} was denied: ${code(innermost(found.fact.text))}.`,
            advice:
              "Compare the pod's `securityContext` (user, capabilities, seccomp) with what the app needs.",
          };
    },
  },
  {
    id: 'app.config',
    title: 'A setting of the app is missing or wrong',
    stage: 'run',
    match: [
      by('app', BAD_SETTING),
      by('app', UNSET_NAME),
      by('app', VAGUE_SETTING, 'effect', (fact) => isGrave(fact) || (!fact.level && isLast(fact))),
    ],
    beats: ['app.exception'],
    clearedBy: UP_AGAIN,
    leads: ['revisions'],
    explain(found) {
      const name =
        found.pick(
          /(?:defined|flag|option|arguments?):? ["']?(--?[\w.-]+)/,
          /placeholder '([^']+)'/,
          /KeyError: '(\w+)'/,
          /\b([A-Z][A-Z\d]*_[A-Z\d_]+)\b/,
        ) ?? pathIn(found);
      return {
        summary: `${app(found)} rejects its configuration${name ? `, at ${code(name)}` : ''}.${restarted(found)}`,
        advice: `Supply or correct ${code(name, 'what the quoted line names')} in the pod's env, args or mounted config. A restart alone won't help.`,
      };
    },
  },
  {
    id: 'app.exception',
    title: 'The app stops on an error of its own',
    stage: 'run',
    match: [
      by('app', /^Traceback \(most/, 'hint'),
      by('app', EXCEPTION, 'effect'),
      by('app', /./, 'effect', ({ level }) => level === 'fatal'),
      by(
        'app',
        /\b(?:error|fail(?:ed|ure)?|cannot|can't|unable|could not|(?:already|file|lock\S*) exists)\b/i,
        'hint',
        (fact, subject) => lastWords(fact, subject) && fact.level !== 'info' && fact.level !== 'warning',
      ),
      by('app', /./, 'hint', (fact, subject) => isGrave(fact) && lastWords(fact, subject)),
    ],
    clearedBy: UP_AGAIN,
    fixes: ['restart'],
    leads: ['revisions'],
    explain(found) {
      const stale = found.facts.find(({ text }) => STALE_STATE.test(text));
      if (stale) {
        return {
          title: 'The app trips over what its last run left behind',
          summary: `${app(found)} finds stale state, such as a lock file, and stops.${restarted(found)}`,
          advice:
            'Replace the pod: an `emptyDir` outlives a container restart, but not the pod. On a persistent volume, remove the file by hand.',
          commands: [kubectl(found, sh`delete pod ${podName(found)}`)],
          support: [stale],
        };
      }
      const frame = found.subject.facts.find(
        ({ text, order }) =>
          order > found.fact.order &&
          /^(?:\/\S+\.go:\d|at \S)/.test(text) &&
          !/runtime\/|java\.base|node:internal|\/pkg\/mod\//.test(text),
      );
      const error =
        found.pick(
          /((?:panic|\b\w{1,60}(?:Exception|Error)): .{1,160})/,
          /(?:msg|message)"?[=:] ?"([^"]+)/,
        ) ?? innermost(found.fact.text.replace(/^.{0,60}?\b(?:FATAL|ERROR)\]?/, '').trim());
      return {
        summary: `${app(found)} fails with ${code(error)}${frame ? `, at ${code(frame.text.replace(/^at | \+0x\w+$/g, ''))}` : ''}.${restarted(found)}`,
        advice:
          "This is the app's own code or data, not Kubernetes. If it began with a release, go back to the one before; otherwise give the error to the app's owners.",
        commands: [logs(found, isCrashing(found.fact, found.subject))],
        without: ['restart'],
      };
    },
  },
  {
    id: 'unknown',
    title: "The log ends in an error that I don't know",
    stage: 'run',
    match: [
      by('app', /./, 'symptom', (fact, { ready }) => isGrave(fact) && isLast(fact) && ready === undefined),
    ],
    explain: (found) => ({
      summary: 'The quoted line reports an error, but does not show whether the pod fails of it.',
      advice: 'Send me the output of this command.',
      commands: [describe(found)],
      needsMore: true,
    }),
  },
];
