import { hostOf } from '../../kube/image-name.js';
import type { Fact, Subject } from '../../evidence/model.js';
import type { RuleContext, Wording } from '../rule.js';
import { code, counted, period } from '../format/text.js';
import { nodeOf } from '../format/subject.js';

const CLOUDS = [
  {
    host: /\.dkr\.ecr[.-]/,
    node: /^(?:ip|i|fargate-ip)-/,
    grant:
      "Give the node's IAM role `AmazonEC2ContainerRegistryReadOnly`, and allow it in the repository's policy if that is in another account.",
  },
  {
    host: /\.azurecr\./,
    node: /^aks/,
    grant: "Give the cluster's kubelet identity the `AcrPull` role (`az aks update --attach-acr`).",
  },
  {
    host: /(?:^|\.)gcr\.io$|\.pkg\.dev$/,
    node: /^gk[e3]-/,
    grant:
      "Give the node's service account `roles/artifactregistry.reader`, and check the node pool's access scopes.",
  },
];

export function failedPull({ facts }: Subject): Fact | undefined {
  return facts.findLast(({ text }) => text.includes('Failed to pull image'));
}

export function imageOf({ pick, container, subject }: RuleContext): string | undefined {
  return (
    pick(
      /(?:image|reference|tag) "([^"\s]+)"/i,
      /image="?([^"\s]+)/,
      /docker:\/\/(\S+?):? /,
      /(?:(?<!matching )manifest|denied) for ([^\s,]+)/,
    ) ??
    container?.image ??
    /"([^"\s]+)"/.exec(failedPull(subject)?.text ?? '')?.[1]
  );
}

export function registryOf(found: RuleContext): string | undefined {
  const image = imageOf(found);
  return image ? hostOf(image) : found.pick(/https?:\/\/([\w.:-]+)\/v2\//);
}

/** How to let the node pull, when the registry belongs to the cloud that the node seems to be in. */
export function nodeIdentityAdvice(found: RuleContext): string | undefined {
  const { node } = found.subject;
  return CLOUDS.find((cloud) => cloud.host.test(registryOf(found) ?? '') && (!node || cloud.node.test(node)))
    ?.grant;
}

/** Of several secrets, only one that is named after the registry, as the others must not be overwritten. */
export function secretForRegistry(found: RuleContext): string | undefined {
  const names = found.subject.pullSecrets ?? [];
  const [label = ''] = (registryOf(found) ?? '').split(/[.:]/);
  const [name, ...rivals] = names.length === 1 ? names : names.filter((one) => label && one.includes(label));
  return rivals.length ? undefined : name;
}

/** The node's OS and CPU, and how we know when the node itself is not in the evidence. */
export function platformOf(found: RuleContext): { os?: string; arch?: string; guessed: boolean } {
  const { os, arch } = nodeOf(found)?.details ?? {};
  if (os) return { os, arch, guessed: false };
  const said = found.pick(/manifest for ((?:linux|windows)\S*)/)?.split('/');
  if (said) return { os: /^[a-z]+/.exec(said[0] ?? '')?.[0], arch: said[1], guessed: false };
  const selected = found.subject.nodeSelector?.['kubernetes.io/os'];
  const windows = /^aks(?!-)|(?:^|[^a-z])win(?:dows|\d|[^a-z]|$)/i.test(found.subject.node ?? '');
  return {
    os: selected ?? (windows ? 'windows' : undefined),
    arch: found.pick(/architecture "?(\w+)/),
    guessed: !selected && windows,
  };
}

export function theRegistry(found: RuleContext): string {
  return code(registryOf(found), 'the registry');
}

export function theImage(found: RuleContext): string {
  return code(imageOf(found), 'the image');
}

export function pulls({ fact }: RuleContext): string {
  return fact.count > 1 ? counted(fact.count, 'pull') + period(fact) : 'the pull';
}

export function atRegistry(found: RuleContext): Pick<Wording, 'image' | 'shared'> {
  const name = registryOf(found);
  return { image: imageOf(found), shared: name ? { kind: 'registry', name } : undefined };
}
