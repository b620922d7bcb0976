import { kubectl, sh } from '../format/commands.js';
import type { Meaning } from './meaning.js';

/** Why a chart's template does not render. */
export const TEMPLATE_ERRORS: Meaning[] = [
  {
    pattern: /assignment to entry in nil map/,
    example: 'error calling set: assignment to entry in nil map',
    means: 'The template adds a key to a value that it expects to be a map, and that is null.',
    advice:
      'Look in your values for a key with nothing below it, such as `labels:`, and remove it or set it to `{}`.',
  },
  {
    pattern: /UPGRADE FAILED.{0,600}at <(\.Values[\w.]+)\.\w+>: nil pointer/,
    example: 'UPGRADE FAILED: at <.Values.metrics.enabled>: nil pointer evaluating interface {}.enabled',
    means:
      "$1 is not set at all, so nothing below it can be read. On an upgrade, `--reuse-values` often does that: it leaves out a newer chart's defaults.",
    advice: 'Set that value, or upgrade with `--reset-then-reuse-values` (Helm 3.14 and later).',
  },
  {
    pattern: /at <(\.Values[\w.]+)\.\w+>: nil pointer/,
    example: 'at <.Values.metrics.enabled>: nil pointer evaluating interface {}.enabled',
    means: '$1 is not set at all, so nothing below it can be read.',
    advice:
      'Set that value. If the chart has a default for it, look in your values for that key with nothing below it: a null removes the default.',
  },
  {
    pattern: /no template "([^"]+)"/,
    example: 'error calling include: template: no template "web.name" associated with template "gotpl"',
    means:
      'No `define` in the chart or its dependencies has the name $1. It is a fault of the chart, or a library chart is missing.',
    advice:
      'Run `helm dependency build`. If that changes nothing, correct the name or use another version of the chart.',
  },
  {
    pattern:
      /range can't iterate|wrong type for value|can't evaluate field|incompatible types|can't index item|invalid value; expected|of untyped nil/,
    example: "at <.Values.hosts>: range can't iterate over false",
    means:
      'A value most likely has another shape than the chart expects, such as a word where it takes a list or a map.',
    advice: "Compare that value with the chart's own (`helm show values`): shapes change between versions.",
  },
  {
    pattern: /parse error.{0,300}unexpected (?:EOF|\{\{(?:end|else)\}\})/,
    example: 'parse error at (web/templates/service.yaml:36): unexpected EOF',
    means:
      "The template's `if`, `range` and `with` blocks do not pair with its `end`s. It fails before any value is read, so no setting changes it.",
    advice: 'Add or remove the `{{ end }}`, or use another version of the chart.',
  },
  {
    pattern: /function "([^"]+)" not defined/,
    example: 'function "dig" not defined',
    means:
      'This Helm has no function $1. Either the chart needs a newer Helm, or the braces were meant for another tool.',
    advice: 'Update Helm, or escape those braces.',
  },
  {
    pattern: /YAML parse error|error converting YAML/,
    example: 'error converting YAML to JSON: yaml: line 9: did not find expected key',
    means:
      'What it renders is not valid YAML, and the line number counts in that output, not in the template. Usually a value is unquoted or wrongly indented.',
    advice: '`helm template --debug` prints the broken output, and changes nothing.',
  },
  {
    pattern: /PASSWORDS ERROR/,
    example: 'PASSWORDS ERROR: You must provide your current passwords when upgrading the release.',
    means:
      'The chart looks for the password that the first install made, as the data on the volume still has it, and does not find it. Nothing was changed in the cluster.',
    advice:
      'Pass the current password in your values, or add it to the existing Secret under the key that this version of the chart reads.',
  },
  {
    pattern: /unclosed action|unterminated (?:quoted|raw)|unexpected \W{0,3}\S{1,20} in (?:operand|command)/,
    example: 'unclosed action',
    means:
      "That is the template's own syntax, so your values have no part in it. If the chart works for others, this Helm is most likely too old for it.",
    advice: 'Update Helm, or correct the braces on that line.',
  },
  {
    pattern: /execution error at/,
    example: 'execution error at (web/templates/secret.yaml:4:9): a password is required',
    means: "That is the chart's own check of your values, and nothing was changed in the cluster.",
    advice: 'Set the value that it asks for.',
  },
];

/** Why Helm stops, outside of a template. */
export const HELM_ERRORS: Meaning[] = [
  {
    pattern: /missing in charts/,
    example: 'found in Chart.yaml, but missing in charts/ directory: redis',
    means: "A chart's source folder lists its dependencies without holding them.",
    advice: "Run `helm dependency build` in the chart's folder first.",
  },
  {
    pattern: /can't get a valid version for/,
    example: "can't get a valid version for repositories redis",
    means:
      "The repository's index has no version that `Chart.yaml` allows for that dependency. Repositories often drop old versions from their index.",
    advice: 'See which it has with `helm search repo --versions`, and ask for one of those.',
  },
  {
    pattern: /must either provide a name/,
    example: 'must either provide a name or specify --generate-name',
    means: 'Since Helm 3 the release needs a name, which comes before the chart.',
    advice: 'Write `helm install NAME CHART`.',
  },
  {
    pattern: /failed to download "([^"/]+)"/,
    example: 'failed to download "web"',
    means:
      'Helm took $1 for the chart, and it names no repository. Often the release name and the chart are swapped.',
    advice: 'Write `helm install NAME REPO/CHART`, or `./CHART` for a folder.',
  },
  {
    pattern:
      /failed to download|no chart (?:version|name) found|not found in \S+ (?:index|repository)|repo \S+ not found|no cached repo/,
    example: ['failed to download "shop/web"', 'repo shop not found'],
    means:
      'Helm did not get the chart, and has changed nothing. Usually the repository is not added on this machine, its index is stale, or it lacks that version.',
    advice: 'Add or update the repository, then look for the version with `helm search repo --versions`.',
    commands: () => ['helm repo list', 'helm repo update'],
  },
  {
    pattern: /Chart\.yaml file is missing|path "[^"]+" not found/,
    example: ['Chart.yaml file is missing', 'path "./web" not found'],
    means:
      'Helm read the chart as a local path, and found no chart there. A folder with the same name as `REPO/CHART` wins over the repository.',
    advice: 'Run it from another directory, or point it at the folder that holds `Chart.yaml`.',
  },
  {
    pattern: /gzipped archive|not a valid chart repository|gzip: invalid header/,
    example: "file 'web' does not appear to be a gzipped archive; got 'text/html'",
    means:
      'What Helm fetched is not a chart or an index. Usually the URL leads to a web page, such as a login, an error or a repository that has moved.',
    advice:
      "Open that URL. A repository must serve `index.yaml`, and each chart's link must give the `.tgz` itself.",
  },
  {
    pattern: /requires kubeVersion/,
    example: 'chart requires kubeVersion: >=1.29.0 which is incompatible with Kubernetes v1.28.3-eks-1',
    means:
      'The chart limits the versions that it installs on. A suffix such as `-eks` or `-gke` fails even a range that fits, unless the range ends in `-0`.',
    advice: 'Use a version of the chart that suits the cluster. For `helm template`, pass `--kube-version`.',
  },
  {
    pattern: /removed kubernetes api/,
    example: 'current release manifest contains removed kubernetes api(s)',
    means:
      'The manifest that Helm stored for the last release uses an API that the cluster has since dropped. A newer chart alone does not get past that.',
    advice: 'Rewrite the stored release with the `mapkubeapis` plugin, then upgrade.',
  },
  {
    pattern: /specifications of the schema/,
    example: "values don't meet the specifications of the schema(s)",
    means:
      "Your values fail the chart's `values.schema.json`, often because a key was renamed in this version. Nothing was changed in the cluster.",
    advice: 'Correct the keys that are listed below that line, going by `helm show values`.',
  },
  {
    pattern: /[Hh]ook.{0,300}"([^"]+)" already exists/,
    example: 'pre-upgrade hooks failed: jobs.batch "migrate" already exists',
    means: "An earlier run left the hook's object $1 behind.",
    advice:
      'Delete it and run again. `helm.sh/hook-delete-policy: before-hook-creation` has Helm do that itself.',
  },
  {
    pattern: /[Jj]ob (?:\S+ )?failed: DeadlineExceeded/,
    example: 'job failed: DeadlineExceeded',
    means:
      "One of the chart's hooks ran as a Job, and outlasted its own `activeDeadlineSeconds`, which Helm's `--timeout` does not change. Most often it waits for a database.",
    advice:
      "See whether the release's other pods are Ready. If they are only slow, raise that deadline in the chart's values.",
    commands: (found) => [kubectl(found, 'get jobs,pods')],
  },
  {
    pattern: /BackoffLimitExceeded|[Jj]ob failed/,
    example: 'job failed: BackoffLimitExceeded',
    means:
      "One of the chart's hooks ran as a Job, and its pods kept failing. The reason is in their log, not in Helm.",
    advice: 'Find the failed Job, and send me its log.',
    commands: (found) => [kubectl(found, 'get jobs,pods')],
  },
  {
    pattern:
      /(?:hooks failed|failed p(?:re|ost)-\w+).{0,80}(?:timed out|[Dd]eadline ?[Ee]xceeded|error occurred:$)/,
    example: 'post-install hooks failed: 1 error occurred: * timed out waiting for the condition',
    means:
      "One of the chart's hooks, usually a Job, did not finish. Most often its pod cannot start, or waits for a database.",
    advice: "Find the hook's pod, and send me its description and log.",
    commands: (found) => [kubectl(found, 'get jobs,pods')],
  },
  {
    pattern: /cannot patch "([^"]+)" with kind Job/,
    example: 'cannot patch "migrate" with kind Job',
    means: "A Job's pod template cannot change once it exists, which is most likely what this upgrade tries.",
    advice:
      'Delete the Job $1 once it has finished, and upgrade again. As a Helm hook it would be made anew each time.',
    commands: (found, job) => [kubectl(found, sh`get job ${job}`)],
  },
  {
    pattern: /Too long: |[Rr]equest entity too large/,
    example: 'create: failed to create: Request entity too large',
    means:
      'Helm keeps the whole chart in one Secret, which may hold 1 MiB. Stray files in the chart folder most often push it over.',
    advice: 'List them in `.helmignore`.',
  },
  {
    pattern: /cannot restore \w+ from|cannot unmarshal \w+ into Go/,
    example: 'failed to create patch: cannot restore struct from: string',
    means:
      'A rendered field has the wrong type, such as text where a map belongs. Usually a value has the form of another version of the chart, or is indented one level off.',
    advice: 'Compare your values with `helm show values` for this version of the chart.',
  },
  {
    pattern: /cannot patch "([^"]+)" with kind/,
    example: 'cannot patch "web" with kind Service',
    means:
      'The chart rendered, and the API server did not take the change to $1. Usually the field cannot be changed, or a webhook refuses it. Other objects may be upgraded already.',
    advice:
      "Read the API server's reason, which follows the kind in the full message: `helm history` keeps it.",
  },
  {
    pattern: /retries exhausted|HelmRelease reconciliation failed/,
    example: 'upgrade retries exhausted',
    means:
      "That is Flux giving up after an earlier Helm failure, and it does not try again by itself. The first failure is in the HelmRelease's events.",
    advice:
      'Fix what those say, then run `flux reconcile helmrelease NAME --reset`, or suspend and resume it.',
    commands: (found) => [kubectl(found, 'describe helmreleases')],
  },
  {
    pattern: /tiller/i,
    example: 'could not find a ready tiller pod',
    means: 'This is Helm 2, which works through its Tiller pod in the cluster.',
    advice: 'Use a current Helm, which needs no Tiller.',
  },
];
