import { sh } from '../format/commands.js';
import { code, innermost } from '../format/text.js';
import { bySignatures, type Rule, type RuleContext, type Wording } from '../rule.js';
import { certificateProblem, connectionFailure } from '../format/connections.js';
import { ranByPerson, refusedToPerson } from './who-ran-it.js';
import { byMessage } from '../by-message.js';
import {
  CLUSTER_UNREACHABLE,
  FAILED_API_CALL,
  LOGIN_NEEDED,
  PERSON_FORBIDDEN,
  REQUEST_FORBIDDEN,
} from './signatures/access.js';

const NOT_THE_PODS = 'This says nothing about the pods.';
const WHICH_CLUSTER = 'kubectl config view --minify';

/** How to log in again with each credential plugin. */
const LOGINS: [plugin: RegExp, advice: string][] = [
  [
    /\baws\b|\bSSO\b|\.eks\.amazonaws\./,
    'Renew your AWS session (`aws sso login`), and check `AWS_PROFILE`.',
  ],
  [
    /gke-gcloud|gcloud|\bgcp\b/,
    'Run `gcloud auth login`, then `gcloud container clusters get-credentials` again.',
  ],
  [/kubelogin|\bazure\b|AADSTS/, 'Run `az login`, then `az aks get-credentials` again.'],
];

export const LOGIN_RULE: Rule = {
  id: 'client.login',
  title: 'Your kubectl is not logged in',
  stage: 'admit',
  match: byMessage('anyone', LOGIN_NEEDED, 'cause', ranByPerson),
  supersedes: ['client.unreachable'],
  explain({ pick, facts }) {
    const plugin = pick(/"([^"]+)": executable file/, /executable (\S+) (?:failed|not found)/);
    if (pick(/(executable \S+ not found|invalid apiVersion|[Nn]o Auth Provider|has been removed)/)) {
      return {
        title: "Your kubeconfig's login plugin is missing or out of date",
        summary: `kubectl cannot run ${code(plugin, 'the plugin')} that your kubeconfig logs in with. ${NOT_THE_PODS}`,
        advice:
          "Install or update that plugin, put it on your `PATH`, and fetch the cluster's kubeconfig again.",
        commands: [WHICH_CLUSTER],
      };
    }
    if (pick(/(system:anonymous)/))
      return {
        summary: `The API server is up, and took the request as anonymous: it came with no token or client certificate, as from a browser or a plain \`curl\`. ${NOT_THE_PODS}`,
        advice:
          'Go through `kubectl proxy`, or check that your kubeconfig has a user for this cluster. Do not grant `system:anonymous` a role.',
        commands: [WHICH_CLUSTER],
      };
    if (pick(/(provide credentials \( ?pods\/log)/))
      return {
        title: "The node's kubelet does not accept the API server",
        summary: `Your own login works: the API server passed the call for the log on to the kubelet, which answered 401. ${NOT_THE_PODS}`,
        advice:
          "Check that the kubelet's `clientCAFile` holds the CA of the API server's `--kubelet-client-certificate`, and that this certificate has not expired.",
        confidence: 'low',
        toConfirm: 'If `kubectl get pods` works while `kubectl logs` does not, that is it.',
      };
    const gaveNoToken = pick(/(getting credentials|access token command|refresh token|No valid id-token)/);
    return {
      summary: gaveNoToken
        ? `The login plugin ${plugin ? `${code(plugin)} ` : ''}gave kubectl no token, so the API server was never asked. ${NOT_THE_PODS}`
        : `The API server was reached, and did not accept your credentials. ${NOT_THE_PODS}`,
      advice:
        LOGINS.find(([named]) => facts.some(({ text }) => named.test(text)))?.[1] ??
        (gaveNoToken
          ? "Run the plugin's command from your kubeconfig by hand, which shows its own error. Most often its session has expired."
          : 'Your token or client certificate has most likely expired. Log in again, or fetch a fresh kubeconfig. If it is fresh, check that the cluster knows this identity.'),
      commands: ['kubectl config current-context', 'kubectl auth whoami'],
    };
  },
};

export const UNREACHABLE_RULE: Rule = {
  id: 'client.unreachable',
  title: 'Your kubectl cannot reach the cluster',
  stage: 'admit',
  match: [
    ...byMessage('anyone', CLUSTER_UNREACHABLE, 'cause', ranByPerson),
    // `byMessage` would take out the URL's path.
    ...bySignatures('app', FAILED_API_CALL, 'cause', ranByPerson),
  ],
  explain(found) {
    const server = found.pick(
      /server (\S+) was refused/,
      /https?:\/\/([^\s/"]+)/,
      /lookup ([\w.-]+)/,
      /dial tcp (\S+):/,
    );
    const unreadable = found.pick(/open (\S+): permission denied/);
    if (unreadable)
      return {
        title: 'Your kubectl cannot open its kubeconfig',
        summary: `Your user may not use ${code(unreadable)}, so the cluster was never asked. Usually root created it. ${NOT_THE_PODS}`,
        advice: 'Make your user the owner of that file and its folder, or of a copy that `KUBECONFIG` names.',
        commands: [sh`ls -l ${unreadable}`],
      };
    const context = found.pick(/context "([^"]+)"/, /specified context: (\S+)/, /with the name: "([^"]+)"/);
    if (
      context ??
      found.pick(/((?:localhost|127\.0\.0\.1):8080|current-context|no configuration|loading config file)/)
    ) {
      const lack = context
        ? `Your kubeconfig has no context ${code(context)}`
        : 'kubectl found no cluster in a kubeconfig';
      return {
        title: 'Your kubectl has no cluster to talk to',
        summary: `${lack}${server ? `, so it tried its default, ${code(server)}` : ''}. ${NOT_THE_PODS}`,
        advice:
          "Point `KUBECONFIG` at the cluster's file and choose a context. Under `sudo` or in CI, `~/.kube/config` is another user's.",
        commands: ['kubectl config get-contexts'],
      };
    }
    const { summary, advice } = whyUnreachable(found, code(server, 'the API server'));
    return { summary: `${summary} ${NOT_THE_PODS}`, advice, commands: [WHICH_CLUSTER] };
  },
};

function whyUnreachable({ fact, pick }: RuleContext, server: string): Pick<Wording, 'summary' | 'advice'> {
  if (pick(/(x509)/)) {
    const { problem, fix } = certificateProblem(fact.text);
    return {
      summary: `The certificate of ${server} ${problem}.`,
      advice:
        fix ||
        'Fetch the kubeconfig again: a rebuilt cluster has a new CA. A proxy that inspects TLS does this too.',
    };
  }
  if (pick(/(proxyconnect)/))
    return {
      summary: `kubectl goes through a proxy, which failed: ${code(innermost(fact.text))}.`,
      advice: "Add the API server's host to `NO_PROXY`, or correct `HTTPS_PROXY`.",
    };
  if (pick(/(TLS handshake timeout)/))
    return {
      summary: `kubectl connected to ${server}, and the TLS handshake then stalled.`,
      advice:
        'So the address is right. Usually the API server is short of memory or CPU, as on a small local VM, or a proxy or VPN in between loses large packets.',
    };
  if (pick(/(no such host|lookup \S+ on )/))
    return {
      summary: `The name ${server} does not resolve.`,
      advice:
        'Connect to the VPN if the cluster is private. If it was deleted or rebuilt, fetch its kubeconfig again.',
    };
  return {
    summary: `kubectl tried ${server}, and ${connectionFailure(fact.text)}.`,
    advice: pick(/(refused)/)
      ? 'Nothing listens there. Start the cluster or the tunnel to it. On a control-plane node, check the kubelet and `crictl ps -a`.'
      : "Check your VPN, and that the cluster's firewall or list of allowed networks lets your address in.",
  };
}

export const FORBIDDEN_RULE: Rule = {
  id: 'client.forbidden',
  title: 'RBAC does not let you do that',
  stage: 'admit',
  match: [
    ...byMessage('anyone', PERSON_FORBIDDEN, 'cause', refusedToPerson),
    ...byMessage('anyone', REQUEST_FORBIDDEN, 'cause', ranByPerson),
  ],
  explain({ pick, fact }) {
    const user = code(pick(/[Uu]ser "([^"]+)"/));
    if (!user)
      return {
        title: 'The API server refused your request',
        toConfirm: 'The same command with `-v=8` shows the whole answer.',
        summary: `It answered ${code(pick(/is forbidden: (.+)/) ?? innermost(fact.text))}.`,
        ...(pick(/(being terminated)/)
          ? {
              advice:
                'The namespace is being deleted. Wait until it is gone and create it again. If it stays, its conditions say what holds it.',
            }
          : {
              advice: 'Check who you are logged in as, and what that user may do.',
              commands: ['kubectl auth can-i --list'],
            }),
      };
    const verb = pick(/" cannot (\w+) /);
    if (!verb)
      return {
        summary: `${user} may not grant permissions that it does not hold itself.`,
        advice: 'Have a cluster admin apply the Role or its binding.',
      };
    const resource = [pick(/cannot \w+ (?:resource |path )?"?([\w./-]+)/), pick(/API group "([^"]+)"/)]
      .filter(Boolean)
      .join('.');
    const namespace = pick(/in the namespace "([^"]+)"/);
    return {
      summary: `You are logged in as ${user}, who may not ${code(verb)} ${code(resource)} ${namespace ? `in ${code(namespace)}` : 'across the cluster'}. ${NOT_THE_PODS}`,
      advice: `If that is the right user${namespace ? ' and namespace' : ''}, ask a cluster admin for a ${namespace ? 'RoleBinding' : 'ClusterRoleBinding'} that allows it.`,
      commands: [namespace ? sh`kubectl auth can-i --list -n ${namespace}` : 'kubectl auth can-i --list'],
    };
  },
};
