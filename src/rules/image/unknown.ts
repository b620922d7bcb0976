import { byMessage } from '../by-message.js';
import { describe, sh } from '../format/commands.js';
import { countWorkloads } from '../format/subject.js';
import { SEND_OUTPUT, sentences } from '../format/text.js';
import { listingClue } from '../listing/clues.js';
import type { Rule, RuleContext } from '../rule.js';
import { PULL_FAILED } from '../signatures/kubernetes/image.js';
import { imageOf, nodeIdentityAdvice, theImage } from './explain.js';
import { isAlwaysPublic, isBareName, isOnLoopback, whyRetired } from './registries.js';
import { imageTypo } from './typos.js';

function byName(found: RuleContext): string | undefined {
  const image = imageOf(found);
  if (!image) return undefined;
  if (isOnLoopback(image))
    return 'The node does the pulling, so that address is the node itself, and not your machine or a pod.';
  if (isAlwaysPublic(image))
    return sentences(
      'That registry is public, so no pull secret is needed. Most often the node has no way out to it, or the tag does not exist.',
      whyRetired(image),
    );
  if (isBareName(image))
    return "A name with no registry or account means one of Docker Hub's official images. If it is one, suspect the tag or Docker Hub's rate limit. If you built it, the node does not have it, or `imagePullPolicy: Always` ignores its copy.";
  return (
    whyRetired(image) ??
    (nodeIdentityAdvice(found) &&
      "That is a cloud's own registry. If the tag exists, most often the node's identity may not read it.")
  );
}

/** What is likeliest, going by the image's name and by how far the failure spreads. */
function usualReasons(found: RuleContext): string {
  const { subject, around, pick } = found;
  if (pick(/(rejected by policy|signature)/i))
    return "The node's own image policy (`/etc/containers/policy.json`) most likely refuses it, and not the registry.";
  if (pick(/(code = Unimplemented)/))
    return "The node's runtime does not serve that call, so the registry was never asked. Usually its CRI plugin is disabled, or its version does not suit the kubelet's.";
  const workloads = countWorkloads(
    [subject, ...around].filter(({ status }) => status?.includes('ImagePull')),
  );
  const spread =
    workloads > 1 &&
    `${workloads} workloads cannot pull, so it is usually something that they share: the registry, its pull secret or rate limit, or the nodes' way out to it.`;
  return (
    sentences(spread, byName(found), listingClue(found)) ||
    'Most often the tag does not exist, or the registry is private and the pod has no pull secret. The app has not run, so it has no log, and the kubelet retries by itself.'
  );
}

/** An event that ends inside a quotation, or among the wrappers before its reason, has lost its end. */
function isCutShort({ facts }: RuleContext): boolean {
  const text = facts.find((fact) => fact.text.includes('Failed to pull image'))?.text;
  return (
    text !== undefined &&
    (text.split('"').length % 2 === 0 || /(?:[=:"]|\b(?:code|desc|to|and|image))\s*$/.test(text))
  );
}

function whereReasonIs(found: RuleContext): string {
  if (isCutShort(found)) return 'cut off here before it';
  return found.pick(/(Failed to pull image "[^"]+": .{20})/) ? 'not one that I know' : 'not here';
}

export const UNKNOWN_PULL_RULE: Rule = {
  id: 'image.unknown',
  title: 'The image pull fails, and this output does not say why',
  stage: 'pull',
  match: byMessage('pull', PULL_FAILED, 'symptom'),
  fetch: ['revisions'],
  explain: (found) => {
    const needsManualPull = found.subject.eventsListed && !isCutShort(found);
    return {
      summary: `The kubelet cannot pull ${theImage(found)}. The reason is in its \`Failed to pull image\` event, which is ${whereReasonIs(found)}.${imageTypo(imageOf(found))?.hint ?? ` ${usualReasons(found)}`}`,
      advice: needsManualPull
        ? "Events expire after an hour. Pull the image on the node to see the registry's answer, and send me that."
        : SEND_OUTPUT,
      commands: [
        needsManualPull ? sh`crictl pull ${imageOf(found) ?? 'IMAGE'}  # on the node` : describe(found),
      ],
      needsMore: true,
    };
  },
};
