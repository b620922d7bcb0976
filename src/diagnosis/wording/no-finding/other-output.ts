import { messageOf } from '../../../evidence/logs/message.js';
import { isPieceOfManifest } from '../../../evidence/logs/printed.js';
import type { Fact, Subject } from '../../../evidence/model.js';
import { isObjectName } from '../../../kube/names.js';
import { lastWaitedFor } from '../../../rules/client/helm.js';
import { kubectl, sh } from '../../../rules/format/commands.js';
import { code, SEND_OUTPUT, sentences, times } from '../../../rules/format/text.js';
import { quotesOf } from '../quotes.js';
import { last, type Words } from './words.js';

/** What a kind of output is, and what it can and cannot show. */
interface Reading extends Pick<Words, 'title' | 'summary'> {
  line?: Fact;
  commands?: string[];
  /** It reports a step that went well. All others leave the state unknown. */
  isSuccess?: boolean;
}

type Reader = (lines: Fact[], subject: Subject) => Reading | undefined;

const withText = (lines: Fact[], pattern: RegExp): Fact | undefined =>
  lines.findLast(({ text }) => pattern.test(text));

const helmDeployed: Reader = (lines) => {
  const line = withText(lines, /^STATUS: deployed$/);
  const namespace = /^NAMESPACE: ([a-z\d-]+)$/.exec(withText(lines, /^NAMESPACE: /)?.text ?? '')?.[1];
  const hasWaited = withText(lines, /beginning wait for \d+ resources/);
  return (
    line && {
      line,
      isSuccess: true,
      title: `Helm has deployed the release${hasWaited ? '' : ', which says nothing of its pods'}`,
      summary: hasWaited
        ? 'Helm waited for its pods, so they became Ready. That does not show whether they have stayed so, or answer correctly.'
        : '`deployed` means that the API server accepted the manifests. Unless Helm ran with `--wait`, it says so even when every pod then fails.',
      commands: namespace ? [sh`kubectl -n ${namespace} get pods,events`] : undefined,
    }
  );
};

const rolledOut: Reader = (lines) => {
  const line = withText(lines.slice(-1), /successfully rolled out$/);
  return (
    line && {
      line,
      isSuccess: true,
      title: 'The rollout has finished',
      summary:
        'Every new pod became Ready. That does not show whether they have stayed so, or answer correctly.',
    }
  );
};

const helmWaits: Reader = (lines) => {
  const waited = lastWaitedFor(lines.slice(-2));
  return (
    waited && {
      line: waited.line,
      title: `Helm waits for a ${waited.kind}, and does not say what holds that up`,
      summary: `Helm has applied the chart, and now only polls ${code(waited.name)}, so a longer \`--timeout\` helps only if that is merely slow. The reason is in its pods' state and events. With \`--atomic\`, they are deleted when the wait ends, so look while it lasts.`,
      commands: [sh`kubectl -n ${waited.namespace} get pods,events`],
    }
  );
};

const helmSteps: Reader = (lines) => {
  const line = withText(lines.slice(-1), /^\w+\.go:\d+: (?:\d.{0,70} )?\[debug\] /);
  return (
    line && {
      line,
      title: "This is Helm's own output, and it ends before the result",
      summary:
        'These lines show the steps that Helm takes, and no log of an app. If it hangs here, it most likely waits for a hook or for pods to become Ready.',
    }
  );
};

const WAITS_FOR_POD =
  /\bwaiting for (?:the )?(?:\w+ )?pods?\b(?!.*\bdone\b)|\bpod:? \S+ (?:is |still )?not (?:yet )?ready/i;

const waitsForPod: Reader = (lines) => {
  const line = withText(lines.slice(-1), WAITS_FOR_POD);
  return line && line.count > 2
    ? {
        line,
        title: 'This program waits for a pod, and does not say what holds that up',
        summary: `It ends with ${code(messageOf(line.text))}, logged${times(line)}. The reason is with the pod that it waits for, whose events show whether that is scheduling, an image, a volume or a probe.`,
        commands: ['kubectl get events --all-namespaces --field-selector type=Warning'],
      }
    : undefined;
};

/** In a container the process's id is 1, or near it. */
const KUBECTL_TRACE = /^I\d{4} [\d:.]+ +\d{3,} (?:round_trippers|cached_discovery|loader|request)\.go:/;

const kubectlTrace: Reader = (lines, { logShown }) => {
  const traced = lines.filter(({ text }) => KUBECTL_TRACE.test(text));
  return !logShown && traced.length * 2 >= lines.length && traced.length > 0
    ? {
        line: traced.at(-1),
        title: "This reads as kubectl's own trace, and no pod's log",
        summary:
          "`-v` makes kubectl print the requests that it sends. It does not make a pod log more: that takes the app's own flag or setting.",
      }
    : undefined;
};

const versions: Reader = (lines) => {
  const minorOf = (side: string): number => {
    const text = lines.find((line) => line.text.startsWith(`${side} Version: `))?.text ?? '';
    return Number(/\bv1\.(\d+)\./.exec(text)?.[1]);
  };
  const [client, server] = [minorOf('Client'), minorOf('Server')];
  const skew = Math.abs(client - server);
  if (Number.isNaN(skew) || lines.some(({ last: time }) => time)) return undefined;
  return {
    line: withText(lines, /^Server Version: /),
    title: 'This shows only versions',
    summary: `The server has answered, so kubectl reaches the cluster. kubectl 1.${client} is ${skew > 1 ? `${skew} minor versions from the cluster's 1.${server}, and only one is supported. That can break kubectl's own commands, but no pod` : `supported with a cluster at 1.${server}, so version skew is not the trouble`}.`,
  };
};

const customResource: Reader = (lines, subject) => {
  const field = (label: string): string | undefined =>
    lines.find(({ text }) => text.startsWith(`${label}: `))?.text.slice(label.length + 2) ??
    subject.details[label];
  const [kind, version = ''] = [field('Kind'), field('API Version')];
  const group = /^([a-z\d.-]+\.[a-z]+)\/v\d/.exec(version)?.[1];
  if (!kind || !group || group.endsWith('.k8s.io') || !/^\w+$/.test(kind)) return undefined;
  const name = subject.name && isObjectName(subject.name) ? subject.name : 'NAME';
  return {
    title: "This describes a custom resource, which I don't judge",
    summary: `Kubernetes only stores a ${code(kind)}. The controller for ${code(group)} acts on it, and reports trouble in \`Status\` and \`Events\`, which come last. If both are empty, that controller is most likely not running, or does not watch this namespace.`,
    commands: [
      kubectl({ subject }, sh`get ${`${kind.toLowerCase()}.${group}`} ${name} -o ${'jsonpath={.status}'}`),
      kubectl({ subject }, 'get pods,events'),
    ],
  };
};

const pieceOfManifest: Reader = (lines, subject) => {
  if (!isPieceOfManifest(subject) || subject.containers.length > 0 || subject.status) return undefined;
  return {
    title: 'This reads as a piece of a manifest or description, and no log',
    summary: sentences(
      'It holds settings, and no state that I can judge.',
      withText(lines, /^f:\w+:/) &&
        'The `f:` lines are `managedFields`, which only record who last set each field.',
      'A failure would show in the conditions, container states and events, which come at the very end.',
    ),
  };
};

const byHand: Reader = (lines, { logShown, detailed, name }) =>
  !logShown &&
  !detailed &&
  !name &&
  lines.some(({ log }) => !log?.tool) &&
  lines.every((line) => line.log?.isOutput && !line.level && line.log.tone !== 'trouble')
    ? {
        title: "This is the output of commands, and I see no pod's state or log in it",
        summary:
          'I see no error in it either. A command that installs something usually returns before its pods run, so a failure shows only in their state and events.',
      }
    : undefined;

const READERS = [
  helmDeployed,
  rolledOut,
  helmWaits,
  helmSteps,
  waitsForPod,
  kubectlTrace,
  versions,
  customResource,
  pieceOfManifest,
  byHand,
];

/** Output that is no app's log says nothing of how an app is doing. */
export function readOtherOutput(subject: Subject): Words | undefined {
  const lines = subject.facts.filter(({ kind, text }) => kind === 'log' && /\w/.test(text));
  if (last('event', subject) || subject.ready !== undefined) return undefined;
  const reading = READERS.reduce<Reading | undefined>(
    (found, read) => found ?? read(lines, subject),
    undefined,
  );
  if (!reading) return undefined;
  const { title, summary, line, isSuccess, commands = [kubectl({ subject }, 'get pods,events')] } = reading;
  return {
    ...(isSuccess ? { cause: 'none', status: 'healthy' } : { cause: 'unknown', status: 'unknown' }),
    title,
    summary,
    evidence: quotesOf([line]),
    advice: SEND_OUTPUT,
    commands,
    needsMore: true,
  };
}
