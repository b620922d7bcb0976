import { kindNamed } from '../../kube/kinds.js';
import { isObjectName } from '../../kube/names.js';

/** What a command line in a transcript says about the output below it. */
export interface Prompt {
  verb: string;
  /** Set when the output is the tool's own, and not a pod's that it passes on. */
  tool?: 'kubectl' | 'helm';
  context?: string;
  namespace?: string;
  kind?: string;
  name?: string;
  container?: string;
  previous: boolean;
  /** It prints every object of its kinds: it has no name, selector or pipe. */
  listsAll?: boolean;
  allNamespaces?: boolean;
}

const COMMAND =
  /(?:^|[$#%>❯➜»λ✗)\]] ?|^➜ .{0,60} )(?:sudo )?(?:(?:microk8s|k3s|minikube)[ .])?(?:kubectl(?:\.exe)?|oc|kc?) +(\S.*)/;
const OTHER_COMMAND =
  /^(?:[$❯➜] +[a-z.]|PS [A-Z/][^>]{0,100}> |\[?[\w.-]{1,40}@[\w.-]{1,60}[: ][^$#]{0,80}[$#%](?: |$))/;
/** Nearly every line is asked about, and most fail this cheap test. */
const SIGN_OF_COMMAND = /kubectl|helm|(?<![a-z])(?:oc|kc?) |^[$❯➜]|^PS |^\[?[\w.-]{1,40}@/;
const HELM_COMMAND =
  /(?:^|[$#%>❯➜»λ✗)\]] ?)(?:sudo )?helm\d{0,3} (?:(?:-n|--namespace)[ =]\S{1,63} )?(?:install|upgrade|template|rollback|uninstall|dep\w*|repo|pull|lint) /;
const SHOWS_A_POD = /^(?:logs?|exec|run|debug)$/;
const VERBS =
  /^(?:get|describe|logs?|events|apply|create|delete|exec|rollout|top|run|edit|patch|scale|version|config|set|debug|wait|auth|label|port-forward|drain|cordon|uncordon|taint|annotate|expose)$/;
const TAKES_VALUE =
  /^(?:-[nclof]|--(?:namespace|container|context|kubeconfig|selector|output|tail|since|field-selector|sort-by|for))$/;
const FILTER = /\|| -[lfk]|-selector/;

/** A network tool that someone ran by hand, and copied without the shell's prompt. */
const BARE_CHECK =
  /^(?:curl|wget|telnet|nc|ping|nslookup|dig) (?:-\S{1,40} ){0,6}["']?(?:https?:\/\/|[\w-]{1,63}\.[\w.-]{1,200}(?:[ :/]|$))/;

export function readBareCheck(text: string): Prompt | undefined {
  return BARE_CHECK.test(text) ? { verb: '', previous: false } : undefined;
}

export function readPrompt(text: string): Prompt | undefined {
  if (text.length > 400 || !SIGN_OF_COMMAND.test(text)) return undefined;
  if (HELM_COMMAND.test(text)) return { verb: '', tool: 'helm', previous: false };
  const words = COMMAND.exec(text)?.[1]?.split(/[|;>]/, 1)[0]?.trim().split(/\s+/) ?? [];
  const flags = new Map<string, string>();
  const positional: string[] = [];
  for (let index = 0; index < words.length; index++) {
    // Slack and macOS turn a typed "--" into a dash.
    const word = (words[index] ?? '').replace(/^[—–]/, '--');
    const [flag = '', value] = word.split('=', 2);
    if (!word.startsWith('-')) positional.push(word);
    else if (/^-n[a-z]/.test(word)) flags.set('-n', word.slice(2));
    else {
      const follows = value === undefined && TAKES_VALUE.test(flag) && flag !== '-f';
      flags.set(flag, (follows ? words[++index] : value) ?? '');
    }
  }
  const [verb = '', first = '', second] = positional;
  if (!VERBS.test(verb)) return OTHER_COMMAND.test(text) ? { verb: '', previous: false } : undefined;

  const isLog = verb.startsWith('log');
  const [kind = '', name] = first.includes('/') ? first.split('/') : isLog ? ['pod', first] : [first, second];
  const valid = (word?: string): string | undefined => (word && isObjectName(word) ? word : undefined);
  return {
    verb: isLog ? 'logs' : verb,
    tool: SHOWS_A_POD.test(verb) ? undefined : 'kubectl',
    context: /^\w[\w@:./-]*$/.exec(flags.get('--context') ?? '')?.[0],
    namespace: valid(flags.get('-n') ?? flags.get('--namespace')),
    kind: kindNamed(kind),
    name: valid(name),
    container: valid(flags.get('-c') ?? flags.get('--container') ?? (isLog ? second : undefined)),
    previous: flags.has('-p') || flags.has('--previous'),
    listsAll: /^(?:get|describe)$/.test(verb) && !name && !FILTER.test(text),
    allNamespaces: flags.has('-A') || flags.has('--all-namespaces'),
  };
}
