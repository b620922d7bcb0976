import type { Fact, Subject } from '../evidence/model.js';
import { anyCase } from '../evidence/patterns.js';
import { says } from './container-state.js';
import { DNS, httpStatus, NETWORK, networkLeaf, NO_SPACE, TLS, tlsLeaf } from './leaves.js';
import {
  failedPull,
  imageOf,
  nodeIdentityAdvice,
  platformOf,
  pullSecretCommands,
  registryOf,
} from './registry.js';
import { by, type Case, type Rule, type Wording } from './rule.js';
import {
  capital,
  code,
  containerName,
  codes,
  counted,
  describe,
  describeNode,
  innermost,
  kubectl,
  onNode,
  patchTemplate,
  period,
  sh,
  theNode,
  viaHelm,
  workload,
} from './wording.js';

const registry = (found: Case): string => code(registryOf(found), 'the registry');
const image = (found: Case): string => code(imageOf(found), 'the image');
const pulls = ({ fact }: Case): string =>
  fact.count > 1 ? counted(fact.count, 'pull') + period(fact) : 'the pull';

function atRegistry(found: Case): Pick<Wording, 'image' | 'shared'> {
  const name = registryOf(found);
  return { image: imageOf(found), shared: name ? { kind: 'registry', name } : undefined };
}

function setImage(found: Case): string {
  return kubectl(found, sh`set image ${workload(found)} ${containerName(found)}=IMAGE:TAG`);
}

function reachFromNode(found: Case): string {
  const host = registryOf(found)?.replace(/^docker\.io$/, 'registry-1.docker.io') ?? 'REGISTRY';
  return sh`curl -v ${`https://${host}/v2/`}  # on the node`;
}

function credentials(found: Case, first = ''): Pick<Wording, 'advice' | 'commands' | 'notes' | 'without'> {
  const identity = nodeIdentityAdvice(found);
  if (identity) {
    return {
      advice: `${first}${identity} A restart won't help.`,
      notes: [
        "On a cloud's own registry the node's identity pulls the image. Only a cluster outside that cloud needs a pull secret.",
      ],
      // Without the node's name, the cluster may be outside that cloud.
      without: found.subject.node ? ['pull-secret'] : [],
    };
  }
  const { pullSecrets } = found.subject;
  const known = pullSecrets?.length
    ? `The pod names ${codes(pullSecrets)}, which did not open this registry.`
    : 'The pod has no pull secret.';
  return {
    advice: `${first}Give the pod a working pull secret for that registry. A restart won't help.${viaHelm(found, 'the secret')}`,
    commands: pullSecretCommands(found),
    notes: [pullSecrets ? known : "This output doesn't show whether a secret is missing or rejected."],
  };
}

/** The kubelet repeats its warning about a pull secret for as long as the pod lives, needed or not. */
function pullMayFail(_fact: Fact, subject: Subject): boolean {
  return (
    says(subject, /Failed to pull|ErrImagePull|ImagePullBackOff/) ||
    !says(subject, /^(?:Pulled|Started):|^running$|CrashLoopBackOff|Back-off restarting/)
  );
}

const platform: Rule = {
  id: 'image.platform',
  title: 'This image has no build for the node it landed on',
  stage: 'pull',
  match: [
    by(
      'pull',
      /no match for platform|no matching manifest|no image found in (?:manifest list|image index)|cannot be used on this platform|does not match the (?:specified|expected) platform/i,
    ),
  ],
  fixes: ['pin-os'],
  leads: ['node', 'nodes'],
  explain(found) {
    const { os, arch, guessed } = platformOf(found);
    const { node, nodeSelector } = found.subject;
    const wanted = nodeSelector?.['kubernetes.io/os'];
    const futile = 'The tag exists; neither a pull secret nor a restart will help.';
    if (os === 'windows' && wanted !== 'windows') {
      const selector =
        nodeSelector &&
        `, and the pod has no node selector${Object.keys(nodeSelector).length > 0 ? ' for the OS' : ''}`;
      return {
        summary: `${code(node, 'The node')} ${guessed ? 'looks like a Windows node, going by its name' : 'is a Windows node'}${selector ?? ''}.`,
        advice: `Set \`nodeSelector: {kubernetes.io/os: linux}\`. ${futile}${viaHelm(found, 'the selector')}`,
        commands: patchTemplate(found, { nodeSelector: { 'kubernetes.io/os': 'linux' } }),
      };
    }
    return {
      summary: `${capital(image(found))} has no build for ${arch ? `${code([os, arch].filter(Boolean).join('/'))}, the platform` : 'the OS and CPU'} of ${theNode(found)}.`,
      advice: `Publish that build, or select nodes that the image suits with \`kubernetes.io/arch\` or \`kubernetes.io/os\`. ${futile}`,
      commands: [
        sh`docker buildx imagetools inspect ${imageOf(found) ?? 'IMAGE'}`,
        'kubectl get nodes -L kubernetes.io/os,kubernetes.io/arch',
      ],
      without: ['pin-os'],
    };
  },
};

/** In the order of precedence: many of these messages also end in "not found" or mention authorization. */
export const IMAGE_RULES: Rule[] = [
  platform,
  {
    id: 'image.pull-secret-missing',
    title: "The pod's pull secret does not exist",
    stage: 'pull',
    match: [
      by(
        'pull',
        /Unable to retrieve (?:some image )?pull secret|FailedToRetrieveImagePullSecret/i,
        'symptom',
        pullMayFail,
      ),
    ],
    beats: ['image.auth', 'image.auth-or-missing', 'image.unknown'],
    routine: true,
    fixes: ['pull-secret'],
    explain(found) {
      const names = found.pick(/secrets \(([^)]+)\)/)?.split(', ') ?? [];
      return {
        summary: `The pod names the pull secret ${codes(names)}, which is not in ${code(found.subject.namespace, 'its namespace')}, so the pull goes without it.`,
        advice:
          'Create the secret in that namespace, or correct its name. The kubelet then retries by itself.',
        commands: pullSecretCommands(found, names[0] ?? 'NAME'),
        support: [failedPull(found.subject)],
      };
    },
  },
  {
    id: 'image.disk-full',
    title: 'The node has no disk space for the image',
    stage: 'pull',
    match: [by('pull', NO_SPACE)],
    leads: ['node'],
    explain: (found) => ({
      summary: `${capital(theNode(found))} ran out of space while it pulled ${image(found)}.`,
      advice: 'Free space on the node (`crictl rmi --prune`) or give it a larger disk.',
      commands: [describeNode(found)],
      shared: onNode(found),
    }),
  },
  {
    id: 'image.invalid-name',
    title: 'The image name is not valid',
    stage: 'pull',
    match: [
      by(
        'pull',
        /InvalidImageName|default image tag|invalid reference format|must be lowercase|short[- ]name|did not resolve to an alias|couldn't parse image|invalid checksum digest/i,
      ),
    ],
    leads: ['revisions'],
    explain(found) {
      const name = found.pick(/(?:tag|name|reference) "([^"]+)"/) ?? imageOf(found);
      const flaws: [RegExp, string][] = [
        [/\$|\{\{|<no value>|<nil>|%!/, 'a variable in it was never filled in'],
        [/^https?:/, 'it must not start with a scheme'],
        [/:$|^[/:]|\/\//, 'a part of it is empty'],
        [/\s/, 'it holds a space'],
        [/^[^:]*[A-Z]/, 'a repository must be lower case'],
      ];
      const flaw = found.pick(/(short.name)/)
        ? 'this runtime needs the registry spelled out'
        : flaws.find(([shape]) => shape.test(name ?? ''))?.[1];
      return {
        summary: `The runtime cannot use ${code(name, 'the image name')}${flaw ? `: ${flaw}` : ''}.`,
        advice: `Correct it to the form \`registry/repository:tag\`.${viaHelm(found, 'the name')}`,
        commands: [setImage(found)],
      };
    },
  },
  {
    id: 'image.never-pull',
    title: 'The image is not on the node, and may not be pulled',
    stage: 'pull',
    match: [by('pull', /ErrImageNeverPull|pull policy of Never/i)],
    leads: ['revisions'],
    explain: (found) => ({
      summary: `${capital(image(found))} is not on ${theNode(found)}, and \`imagePullPolicy: Never\` forbids a pull.`,
      advice:
        'Load the image onto the node (`kind load docker-image`, `minikube image load`), or set the policy to `IfNotPresent`.',
    }),
  },
  {
    id: 'image.rate-limit',
    title: 'Image pulls are being rate-limited',
    stage: 'pull',
    match: [
      by(
        'pull',
        anyCase(
          /toomanyrequests|too many requests|QPS exceeded|rate limit|rate exceeded|quota exceeded/,
          httpStatus('429'),
        ),
      ),
    ],
    fixes: ['pull-secret'],
    explain(found) {
      if (found.pick(/(QPS)/)) {
        return {
          summary: "The kubelet's own limit on pulls held this one back.",
          advice:
            'Wait, as it retries by itself. If this is frequent, raise `registryPullQPS` in the kubelet.',
          without: ['pull-secret'],
        };
      }
      const isHub = registryOf(found) === 'docker.io';
      return {
        summary: `${capital(registry(found))} turned down ${pulls(found)}: too many requests from this address or account.`,
        advice: `${isHub ? 'Pull as a signed-in user, which has a higher limit, or' : 'Wait for the limit to reset, or'} pull through a mirror. A restart only spends more pulls.`,
        commands: isHub ? pullSecretCommands(found) : [],
        without: isHub ? [] : ['pull-secret'],
        ...atRegistry(found),
      };
    },
  },
  {
    id: 'image.plain-http',
    title: 'The registry speaks HTTP, and the node expects HTTPS',
    stage: 'pull',
    match: [by('pull', /HTTP response to HTTPS client|does not look like a TLS handshake/i)],
    explain: (found) => ({
      summary: `${capital(registry(found))} answered in plain HTTP.`,
      advice:
        "Put TLS in front of the registry, or list it as an HTTP registry in the runtime on every node (containerd's `hosts.toml`, k3s's `registries.yaml`).",
      ...atRegistry(found),
    }),
  },
  {
    id: 'image.tls',
    title: "The node does not accept the registry's certificate",
    stage: 'pull',
    match: [by('pull', TLS)],
    explain(found) {
      const { problem, mend } = tlsLeaf(found.fact.text);
      return {
        summary: `The certificate of ${registry(found)} ${problem}.`,
        advice: `${mend || "Add the registry's CA, or that of a proxy in between, to the container runtime on every node."} A pull secret won't help.`,
        commands: [reachFromNode(found)],
        ...atRegistry(found),
      };
    },
  },
  {
    id: 'image.dns',
    title: "The node cannot resolve the registry's name",
    stage: 'pull',
    match: [by('pull', DNS)],
    explain: (found) => ({
      summary: `${capital(theNode(found))} could not look up ${code(found.pick(/lookup ([\w.-]+)/), registry(found))}.`,
      advice:
        "Check the name for a typo, then the node's own DNS. Pulls use the node's resolver, which does not know cluster Service names.",
      commands: [
        sh`nslookup ${found.pick(/lookup ([\w.-]+)/) ?? registryOf(found) ?? 'REGISTRY'}  # on the node`,
      ],
      ...atRegistry(found),
    }),
  },
  {
    id: 'image.corrupt',
    title: 'The image cannot be unpacked',
    stage: 'pull',
    match: [
      by(
        'pull',
        /(?:unexpected|unsupported|unknown|invalid) (?:\w+ ){0,2}media ?type|no longer supported since containerd|schema ?(?:version )?1\b|manifest\.v1\+prettyjws|unexpected commit (?:digest|size)|wrong diff id|digest (?:did not match|mismatch)|verification failed for digest|layer verification failed|failed to (?:extract|register) layer(?!.{0,600}(?:context canceled|reset by peer|timeout))|invalid tar header|gzip: invalid|mismatched image rootfs|failed size validation|content digest \S+ not found|invalid rootfs|unsupported (?:image-specific|manifest)|layers from manifest don't match|code = FailedPrecondition|failed commit on ref(?!.{0,300}(?:context|timeout))|crc32 mismatch|flate: corrupt|invalid (?:diffID|manifest)|manifest invalid|unknown blob|blob unknown|layer not known|applying layer|ApplyLayer/i,
      ),
    ],
    leads: ['revisions'],
    explain: (found) => ({
      summary: `The runtime fetched ${image(found)} but cannot use it: ${code(innermost(found.fact.text))}.`,
      advice:
        'Rebuild and push the image with a current tool. If other nodes run it, remove it from this node and from any mirror, so that it is fetched afresh.',
    }),
  },
  {
    id: 'image.not-found',
    title: 'The image or its tag does not exist',
    stage: 'pull',
    match: [
      by(
        'pull',
        anyCase(
          /(?<!secret "[\w.-]{1,100}"|credentials|executable file) not found(?!: does not exist or no pull| in \$PATH)|manifest[ _]unknown|name[ _]unknown|name not known to registry|was deleted or has expired|unknown (?:tag|artifact)/,
          httpStatus('404'),
        ),
      ),
      by('pull', /code = NotFound/, 'effect'),
    ],
    leads: ['revisions'],
    explain: (found) => ({
      summary: `${capital(registry(found))} answered that it has no ${code(imageOf(found), 'such image')}.`,
      advice: `Correct the name or tag, or push the image. Neither a pull secret nor a restart will help.${viaHelm(found, 'the tag')}`,
      commands: [setImage(found)],
      image: imageOf(found),
    }),
  },
  {
    id: 'image.auth-or-missing',
    title: 'The image is private or does not exist',
    stage: 'pull',
    match: [
      by(
        'pull',
        /(?:pull access denied|does not exist or (?:may require|no pull)|access to the resource is denied)(?!.{0,300}(?:no basic auth|token has expired|not authorized to perform))/i,
      ),
    ],
    fixes: ['pull-secret'],
    leads: ['revisions'],
    explain(found) {
      const summary = `${capital(registry(found))} refused ${image(found)}, and gives that same answer for a private repository and a missing one.`;
      if (!/^(?:(?:docker\.io\/)?library\/|docker\.io\/)?[^/]+$/.test(imageOf(found) ?? '')) {
        return {
          summary,
          ...credentials(found, 'Check the spelling first. If it is right, the image is private. '),
          image: imageOf(found),
        };
      }
      return {
        summary: `${summary} A name with no registry or account means one of Docker Hub's official images, and none of those is private.`,
        advice:
          'Correct the name, with its registry and account. If you built the image locally, load it onto the node and set `imagePullPolicy: IfNotPresent`.',
        commands: [setImage(found)],
        without: ['pull-secret'],
      };
    },
  },
  {
    id: 'image.auth',
    title: 'The registry refused the image pull',
    stage: 'pull',
    match: [
      by(
        'pull',
        anyCase(
          /\bunauthori[sz]ed\b(?![/:]\w)|authentication (?:required|failed)|(?<!(?:connect|mkdir \S{1,200}|open \S{1,200}): permission )\bdenied\b|no basic auth|invalid username|incorrect username|token has expired|not authorized|insufficient_scope|(?<!\/v2\/\S{0,300}"?: )\bforbidden\b|authorization failed|unauthenticated|error getting credentials|(?:invalid|bad|wrong) credentials|please (?:log ?in|use personal access token)/,
          httpStatus('40[13]'),
        ),
      ),
    ],
    fixes: ['pull-secret'],
    explain(found) {
      const status = found.pick(/ (40[13])\b/);
      const answer = status
        ? `answered ${status} to ${pulls(found)}`
        : `asked for valid credentials and refused ${pulls(found)}`;
      return {
        title: `The registry refused the image pull${status ? ` (${status})` : ''}`,
        summary: `${capital(registry(found))} ${answer}.`,
        ...credentials(found),
        ...atRegistry(found),
      };
    },
  },
  {
    id: 'image.registry-error',
    title: 'The registry is failing',
    stage: 'pull',
    match: [
      by(
        'pull',
        anyCase(
          httpStatus(String.raw`5\d\d`),
          /service unavailable|bad gateway|internal server error|gateway time-?out|error parsing HTTP|invalid character '|RegistryUnavailable|unexpected end of JSON/,
        ),
        undefined,
      ),
      by('pull', httpStatus(String.raw`4\d\d`), 'effect'),
    ],
    explain: (found) => ({
      summary: `${capital(registry(found))} answered ${code(found.pick(/ ([45]\d\d(?: [A-Z][a-z-]+){0,3})\b/), 'with an error')} to ${pulls(found)}.`,
      advice:
        'Check the registry and any proxy in front of it. The kubelet retries by itself, so the pod needs no change.',
      commands: [reachFromNode(found)],
      ...atRegistry(found),
    }),
  },
  {
    id: 'image.network',
    title: 'The node cannot reach the registry',
    stage: 'pull',
    match: [
      by(
        'pull',
        anyCase(
          NETWORK,
          /context (?:canceled|deadline exceeded)|\bEOF\b|short read|broken pipe|stream error|request canceled|proxy authentication|no progress|timed out|: Forbidden|connect: permission denied|use of closed network|server sent GOAWAY/,
        ),
      ),
    ],
    explain: (found) => ({
      ...(found.pick(/(context canceled|no progress)/)
        ? {
            title: 'The image pull was cut off before it finished',
            summary: `The pull of ${image(found)} was cancelled part-way, as happens to a large image on a slow link.`,
            advice:
              "Pull the image onto the node beforehand or use a nearer mirror, or raise the runtime's pull timeout.",
          }
        : {
            summary: `${capital(theNode(found))} tried ${registry(found)} for ${pulls(found)}, and ${networkLeaf(found.fact.text)}.`,
            advice:
              "Open the way from the node to the registry: firewall, NAT, or the runtime's proxy settings. A pull secret won't help.",
          }),
      commands: [reachFromNode(found)],
      ...atRegistry(found),
    }),
  },
  {
    id: 'image.unknown',
    title: 'The image pull fails, and this output does not say why',
    stage: 'pull',
    match: [
      by(
        'pull',
        /ErrImagePull|ImagePullBackOff|Back-off pulling|fail(?:ed|ing) to pull|ImageInspectError|InspectFailed|SignatureValidationFailed|can't be pulled|pull failed/i,
        'symptom',
      ),
    ],
    leads: ['revisions'],
    explain: (found) => ({
      summary: `The kubelet cannot pull ${image(found)}. The reason is in its \`Failed to pull image\` event, which is ${found.pick(/(Failed to pull image "[^"]+": .{20})/) ? 'not one that I know' : 'not here'}.`,
      advice: found.subject.eventsListed
        ? "Events expire after an hour. Pull the image on the node to see the registry's answer, and send me that."
        : 'Send me the output of this command.',
      commands: [
        found.subject.eventsListed
          ? sh`crictl pull ${imageOf(found) ?? 'IMAGE'}  # on the node`
          : describe(found),
      ],
      needsMore: true,
    }),
  },
];
