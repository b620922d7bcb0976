import { exact, generic, messages, wrapper, type Tables } from './rows.js';

export const SETTINGS: Tables = {
  setting: [
    // Command lines
    ...messages(
      'Go flag, pflag',
      'flag provided but not defined',
      'flag needs an argument',
      'unknown shorthand flag',
      'required flag',
    ),
    ...messages(
      'argparse, Click',
      'arguments are required',
      'invalid choice',
      'no such option',
      'No such command',
      'ambiguous option',
      'unexpected extra argument',
      "Invalid value for '-",
    ),
    exact(
      'argparse, Cobra',
      /\berror: argument [\w/-]{1,80}: |\b(?:accepts|requires) (?:\w+ ){1,4}arg\(s\)/,
      'worker: error: argument --jobs: invalid int value',
      'accepts at most 1 arg(s), received 2',
    ),
    ...messages(
      'getopt, clap, Commander, picocli',
      'requires an argument',
      "doesn't allow an argument",
      'arguments were not provided',
      'a value is required for',
      'required option',
      "error: missing required argument '",
      'Unmatched argument',
    ),
    ...messages(
      'JVM, npm',
      'Unrecognized VM option',
      'Invalid maximum heap size',
      'Invalid initial heap size',
      'Missing script',
    ),
    exact(
      'getopt and its kin',
      /\b(?:unknown|unrecogni[sz]ed|unexpected|illegal|invalid) (?:long |short |command.line )?(?:flag|option|(?:sub)?command|arguments?)(?::| ["'`-])/i,
      'unknown flag: --tls',
    ),
    generic(
      /\binvalid (?:\w+ )?(?:value|argument) "[^"]*" for|\b(?:missing|too (?:few|many)) (?:option|argument)s?\b/i,
      ['invalid value "x" for flag -n', 'Missing option "--id"'],
      'invalid argument',
    ),
    generic(
      /pars(?:e|ing) (?:the )?(?:command.?line|flags|arguments)/i,
      ['Error parsing commandline arguments'],
      'invalid argument',
    ),
    generic(
      /(?<![\w-])--[a-z][\w.-]+.{0,80}(?:mutually exclusive|(?:not |in)compatible|cannot be|conflicts with|requires --|(?:is|are) missing|must (?:also )?be)/,
      ['--tls cannot be used with --plain'],
      '--tls is on',
    ),
    wrapper(
      /(?:^|\| )(?:[Uu]sage|USAGE)(?: of \S+)?:(?! \d| [A-Z_]+$)/,
      ['Usage: indexer [OPTIONS]'],
      'memory usage: 80%',
      'usage: GAUGE',
      'Usage: 41% of 100Gi',
    ),

    // The environment
    exact(
      'Python, sh, Ruby, Rust',
      /KeyError: '[A-Z][A-Z\d_]+'|unbound variable|parameter (?:null or )?not set|key not found: "[A-Z_]+"|: NotPresent/,
      "KeyError: 'DB_URL'",
      'A: unbound variable',
      'A: parameter not set',
      'key not found: "DB_URL"',
      'Err value: NotPresent',
    ),
    exact(
      'Any program that names its variable',
      /\b[A-Z][A-Z\d]*_[A-Z\d_]{1,60}\W{1,2}(?:env\w* )?(?:var\w* )?(?:is |was )?(?:not (?:set|defined|provided|found)|required|missing|undefined|empty|must|cannot be)/,
      'DB_URL is not set',
    ),
    generic(
      /\b(?:[Mm]issing|[Ss]et|[Ss]pecify|[Pp]rovide|[Ii]nvalid|[Dd]efine) .{0,50}\b[A-Z]{2,}_[A-Z_]{2,}/,
      ['Please set the DB_URL variable'],
      'using DB_URL',
    ),
    generic(
      /\benv(?:ironment)?[ _]?var(?:iable)?s?\b.{0,80}(?:not (?:set|defined|found|provided)|missing|required|empty|undefined|must be)/i,
      ['environment variable PORT is required'],
      'read 3 environment variables',
    ),

    // Files, and the libraries that read them
    ...messages(
      'YAML parsers',
      'yaml: line ',
      'yaml: unmarshal',
      'error converting YAML',
      'mapping values are not allowed',
      'did not find expected',
      'not found in type',
      'has invalid keys',
      'error(s) decoding',
      'toml: ',
    ),
    generic(
      /(?:^|\s)\S{0,200}\.(?:conf|cnf|cfg|ini|toml|hcl|ya?ml|properties)(?::\d+(?::\d+|,[\d-]+)?: |["']?,? (?:at |on )?line \d)/,
      ['/etc/relay/relay.conf:12:3: expected a number', 'app.toml, line 4'],
      'read /etc/relay/relay.conf: 12 routes',
    ),
    ...messages(
      'Spring',
      'Could not resolve placeholder',
      'Failed to bind properties',
      'Failed to configure a DataSource',
      'Binding to target',
    ),
    ...messages(
      'Django, Rails, Laravel',
      'ImproperlyConfigured',
      'secret_key_base',
      'Missing encryption key',
      'No application encryption key',
      'Fernet key must',
      'Invalid HTTP_HOST header',
    ),
    exact('pydantic', /validation errors? for \w*(?:Settings|Config)/, '2 validation errors for Settings'),
    exact(
      '.NET',
      /ConnectionString property has not been|\(Parameter '(?:connectionString|uriString|configuration|host|endpoint)'\)/i,
      'The ConnectionString property has not been initialized',
      "Value cannot be null. (Parameter 'connectionString')",
    ),
    ...messages(
      'Redis, MySQL',
      'FATAL CONFIG FILE ERROR',
      'Bad directive',
      "unknown variable '",
      "Unknown database '",
      'password option is not specified',
    ),
    exact(
      'PostgreSQL',
      /database "[^"]+" does not exist|superuser password is not specified|exists but is not empty/,
      'database "shop" does not exist',
      'Database is uninitialized and superuser password is not specified',
      'initdb: directory "/data" exists but is not empty',
    ),
    exact(
      'nginx, Apache, CoreDNS',
      /\[emerg\].{0,300} in \/\S+:\d+|Syntax error on line \d+ of|Corefile:\d+ - |plugin\/loop: Loop/,
      'nginx: [emerg] no "events" in /etc/nginx/nginx.conf:3',
      'Syntax error on line 3 of /etc/httpd.conf',
      'Corefile:3 - Error during parsing',
      'plugin/loop: Loop detected',
    ),
    ...messages(
      'Elasticsearch, MinIO, flannel, Go',
      'Unable to validate credentials inherited',
      'max virtual memory areas',
      'bootstrap checks failed',
      'bootstrap check failure',
      'pod cidr not assigned',
      'unsupported protocol scheme',
      'missing port in address',
      'too many colons in address',
      'failed to find any PEM data',
    ),

    ...messages(
      'Calico, kube-proxy',
      "Couldn't autodetect an IP",
      'is already using the IPv4 address',
      'Unable to find default route',
      'failed to get default interface',
    ),
    ...messages(
      'Keycloak, Kibana, HAProxy',
      'Key material not provided',
      'config validation of [',
      'unknown keyword',
    ),
    ...messages(
      'SQL Server, Kestrel',
      'does not meet SQL Server password policy',
      'must be accepted before SQL',
      'Unable to configure HTTPS endpoint',
    ),
    ...messages(
      'Go parsers',
      'time: invalid duration',
      'time: missing unit',
      'strconv.Parse',
      'strconv.Atoi',
      'invalid CIDR address',
      'time: unknown unit',
      'unknown time zone',
      'first path segment in URL cannot',
      'missing protocol scheme',
      'illegal base64 data',
      'private key does not match public key',
    ),
    ...messages(
      'SQLAlchemy, MongoDB, Rails',
      'Could not parse SQLAlchemy URL',
      'Could not parse rfc1738',
      'Invalid scheme, expected connection string',
      'InvalidURI',
      'AdapterNotSpecified',
    ),

    // Any program's words for a bad setting: a fault beside a noun that means one
    generic(
      /\b(?:unknown|unrecogni[sz]ed|unsupported|duplicate) (?:\S{1,40} ){0,2}(?:config(?!map)|setting|option|flag|param|propert|directive|field)/i,
      ['unknown setting [a.b]'],
      'invalid character in the reply',
    ),
    generic(
      /\b(?:invalid|illegal|missing|undefined|malformed|bad) (?:\S{1,40} ){0,2}(?:config(?!map)|setting|option|flag|param|propert|directive|field)/i,
      ['missing required parameter'],
      'invalid character in the reply',
    ),
    generic(
      /\b(?:unknown|unsupported|invalid|malformed|cannot parse) (?:\w+ ){0,2}(?:log.?level|driver|provider|backend|plugin|profile|region|time ?zone|feature.?gate)\b/i,
      ['invalid log level "loud"'],
      'unknown error',
    ),
    generic(
      /\b(?:unknown|unsupported|invalid|malformed|cannot parse) (?:\w+ ){0,2}(?:scheme|protocol|ur[il]|dsn|port|duration|key (?:length|size))\b/i,
      ['invalid redis URL'],
      'unknown error',
    ),
    generic(
      /\b(?:config\w*|settings?|option|flag|parameter|property)\b.{0,80}\bis (?:invalid|missing|not (?:valid|set|supported|allowed|recogni[sz]ed))/i,
      ['property a.b is not supported'],
      'the option a.b is deprecated',
    ),
    generic(
      /\b(?:config\w*|settings?|option|flag|parameter|property)\b.{0,80}\b(?:(?:has been|was) removed|no longer supported|mutually exclusive)/i,
      ['the option a.b was removed'],
      'the option a.b is deprecated',
    ),
    generic(
      /\b(?:invalid|unknown|unsupported) [\w.-]{1,60} \S{1,80}[:,;] (?:expects|must be|should be|(?:valid|allowed|supported) (?:values|options))/i,
      ['invalid mode fast: expects sync or async'],
      'invalid character x: expected a comma',
    ),
    generic(
      /\bone of .{1,120} (?:must|should) be (?:set|specified|provided)|\bneither (?!--kubeconfig)\S+ nor \S+ (?:is|was|are) (?:set|specified|provided)\b/i,
      ['one of path or claim must be set', 'neither $HOST nor $URL is set'],
      'one of the replicas should be ready',
      'Neither --kubeconfig nor --master was specified',
    ),
    generic(/\b(?:is|are) required\b/i, ['a bucket name is required'], 'no restart required'),
    generic(
      /\bmust (?:be (?:set|specified|provided|defined|configured|one of|at least|a valid|exactly|\d)|specify|provide|set|not be empty)/i,
      ['you must specify a host'],
      'no restart required',
    ),
    generic(
      /\b(?:cannot|can't|(?:may|should) not) be (?:empty|blank)/i,
      ['host cannot be empty'],
      'no restart required',
    ),
    generic(
      /\bnot (?:been )?(?:configured|specified|provided|set)\b(?! to an inst)/i,
      ['hostname is not configured'],
      'not started',
    ),
    generic(
      /\bno \w+(?: \w+){0,2} (?:was |is )?(?:specified|provided|configured|defined)|\bnot (?:appear to be )?a valid\b/i,
      ['no outputs defined', 'x is not a valid duration'],
      'not started',
    ),
    generic(/\bneed to (?:specify|set)/i, ['You need to specify one of'], 'not started'),
    generic(
      /(?:length|size) (?:should|must) be|IllegalArgumentException: .{0,60}\b[a-z]+(?:\.[a-z]+){1,6}\b(?![.(\w])/,
      [
        'secret key length should be at least 8',
        'IllegalArgumentException: advertised.listeners cannot use 0.0.0.0',
      ],
      'IllegalArgumentException: no',
    ),
    wrapper(
      /(?:error|failed|unable|not|n't)\b.{0,30}(?:load|pars|read|validat|decod|process|open|find|unmarshal|get|build|apply|init).{0,45}(?:config(?!map)|settings)/i,
      ['failed to load the config'],
      'loading the config',
    ),
    wrapper(
      /\bconfig(?:uration)?\S* (?:file )?(?:\S+ )?(?:error|invalid|not found|does not exist|validation|test failed|contains errors)/i,
      ['configuration error'],
      'configuration loaded',
    ),
    wrapper(
      /\berrors? (?:found )?in (?:the )?config|\[emerg\]|cannot unmarshal/i,
      ['Fatal errors found in configuration', 'nginx: [emerg] no', 'cannot unmarshal string into int'],
      'configuration loaded',
    ),

    wrapper(
      /\b(?:failed|unable)_to_[a-z]{1,20}_config|\berror found in #\d+ byte of|\b(?:differs from|does not match|mismatch with) (?:the )?config/i,
      [
        '{error,failed_to_read_config}',
        'expects a string, error found in #10 byte of',
        'the name differs from the configured one',
      ],
      'failed_to_start_child',
    ),

    // The least that points to a setting: the error names one, or asks for one
    wrapper(
      /\b(?:please|you must|otherwise) (?:\w+ )?(?:provide|specify|set|configure|define|supply)\b/i,
      ['Please provide a password'],
      'please try again',
    ),
    wrapper(
      /\b(?:in|from) (?:the |your )?(?:config(?:uration)?|settings)\b|\bconfiguration (?:key|option|value)|\bmisconfigur/i,
      ['no endpoint in config file', 'bad key for configuration option a', 'the backend is misconfigured'],
      'Configuration complete',
    ),
    wrapper(
      /\b(?:insecure|default|empty|wrong|for|of) \$?[A-Z]{2,}_[A-Z_]{2,}\b|(?<!\S)--[a-z][a-z-]{2,40} (?:is |was )?(?:specified|set|given|flag)/,
      ['Refusing to start due to insecure SECRET_KEY', '--initialize specified but the folder has files'],
      'run it with --verbose',
    ),
    generic(
      /\bno (?:\w+ )?config(?:uration)?(?: file)? found|\b(?:field|setting|option|flag|parameter|property) (?:\S{1,80} )?(?:not found|does not exist)/i,
      ['no configuration found in file', 'field not found, node: tls'],
      'no pods found',
    ),
  ],
};
