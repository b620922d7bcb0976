import { says } from '../container-state.js';
import { isRunByHand } from '../client/who-ran-it.js';
import { imageTypo } from './typos.js';
import { imageOf, platformOf, theImage, theRegistry } from './explain.js';
import type { Rule, RuleContext } from '../rule.js';
import { capital, code, innermost, theNode, viaHelm } from '../format/text.js';
import { describeNode, sh } from '../format/commands.js';
import { onNode } from '../format/subject.js';
import { byMessage } from '../by-message.js';
import {
  IMAGE_DISK_FULL,
  IMAGE_NAME_INVALID,
  IMAGE_NEVER_PULLED,
  IMAGE_PLATFORM,
  IMAGE_UNUSABLE,
} from '../signatures/kubernetes/image.js';
import { IMAGE_NOT_FOUND, PULL_CODE_NOT_FOUND } from '../signatures/kubernetes/registry.js';
import { whyRetired } from './registries.js';
import { setImage } from './commands.js';
import { ownerOf, whereToChange } from '../kubectl/owner.js';
import { patchTemplate } from '../kubectl/template.js';

/** Pulls that fail over the image itself: its name, its builds and its layers. */

const inPlace = (found: RuleContext): string => (ownerOf(found).kind === 'Pod' ? '' : whereToChange(found));

export const PLATFORM_RULE: Rule = {
  id: 'image.platform',
  title: 'This image has no build for the node it landed on',
  stage: 'pull',
  // A pull by hand is for the platform of the person's own machine, so it counts only where the pod's fails
  // too, and for the platform that most nodes have.
  match: byMessage(
    'pull',
    IMAGE_PLATFORM,
    'cause',
    (fact, subject) =>
      !isRunByHand(fact) ||
      (fact.text.includes('linux/amd64') && says(subject, /ImagePullBackOff|ErrImagePull/)),
  ),
  fixes: ['pin-os'],
  fetch: ['node', 'nodes'],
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
        advice: `Set \`nodeSelector: {kubernetes.io/os: linux}\`. ${futile}${whereToChange(found)}${viaHelm(found, 'the selector')}`,
        commands: patchTemplate(found, { nodeSelector: { 'kubernetes.io/os': 'linux' } }),
      };
    }
    return {
      summary: `${capital(theImage(found))} has no build for ${arch ? `${code([os, arch].filter(Boolean).join('/'))}, the platform` : 'the OS and CPU'} of ${theNode(found)}.`,
      advice: `Publish that build, or select nodes that the image suits with \`kubernetes.io/arch\` or \`kubernetes.io/os\`. ${futile}`,
      commands: [
        sh`docker buildx imagetools inspect ${imageOf(found) ?? 'IMAGE'}`,
        'kubectl get nodes -L kubernetes.io/os,kubernetes.io/arch',
      ],
      without: ['pin-os'],
      ...(isRunByHand(found.fact) && {
        confidence: 'low',
        toConfirm: "That pull was run by hand, so this holds only if the node has your machine's OS and CPU.",
      }),
    };
  },
};

export const DISK_FULL_RULE: Rule = {
  id: 'image.disk-full',
  title: 'The node has no disk space for the image',
  stage: 'pull',
  match: byMessage('pull', IMAGE_DISK_FULL),
  fetch: ['node'],
  explain: (found) => ({
    summary: `${capital(theNode(found))} ran out of space while it pulled ${theImage(found)}.`,
    advice: 'Free space on the node (`crictl rmi --prune`) or give it a larger disk.',
    commands: [describeNode(found)],
    shared: onNode(found),
  }),
};

export const INVALID_NAME_RULE: Rule = {
  id: 'image.invalid-name',
  title: 'The image name is not valid',
  stage: 'pull',
  match: byMessage('pull', IMAGE_NAME_INVALID),
  fetch: ['revisions'],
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
      advice: `Correct it to the form \`registry/repository:tag\`.${inPlace(found)}${viaHelm(found, 'the name')}`,
      commands: setImage(found),
    };
  },
};

export const NEVER_PULL_RULE: Rule = {
  id: 'image.never-pull',
  title: 'The image is not on the node, and may not be pulled',
  stage: 'pull',
  match: byMessage('pull', IMAGE_NEVER_PULLED),
  fetch: ['revisions'],
  explain: (found) => ({
    summary: `${capital(theImage(found))} is not on ${theNode(found)}, and \`imagePullPolicy: Never\` forbids a pull.`,
    advice:
      'Load the image onto the node (`kind load docker-image`, `minikube image load`), or set the policy to `IfNotPresent`.',
  }),
};

export const CORRUPT_RULE: Rule = {
  id: 'image.corrupt',
  title: 'The image cannot be unpacked',
  stage: 'pull',
  match: byMessage('pull', IMAGE_UNUSABLE),
  fetch: ['revisions'],
  explain: (found) => ({
    summary: `The runtime fetched ${theImage(found)} but cannot use it: ${code(innermost(found.fact.text))}.`,
    advice:
      'Rebuild and push the image with a current tool. If other nodes run it, remove it from this node and from any mirror, so that it is fetched afresh.',
  }),
};

function whyAbsent(image: string | undefined): string {
  if (!image) return '';
  const retired = whyRetired(image);
  if (retired) return ` ${retired}`;
  if (image.includes('@sha256:'))
    return ' A digest overrides the tag, and a registry often deletes one once no tag points at it.';
  if (!/:(?!latest$)[\w.-]+$/.test(image))
    return ' `latest`, which is also what no tag means, is a tag like any other, and many projects do not publish it.';
  return ' If this tag once worked, it was most likely removed or moved, which only a node with no copy of it notices.';
}

export const NOT_FOUND_RULE: Rule = {
  id: 'image.not-found',
  title: 'The image or its tag does not exist',
  stage: 'pull',
  match: [...byMessage('pull', IMAGE_NOT_FOUND), ...byMessage('pull', PULL_CODE_NOT_FOUND, 'effect')],
  fetch: ['revisions'],
  explain: (found) => ({
    summary: `${capital(theRegistry(found))} answered that it has no ${code(imageOf(found), 'such image')}.${imageTypo(imageOf(found))?.hint ?? whyAbsent(imageOf(found))}`,
    advice: `Correct the name or tag, or push the image. Neither a pull secret nor a restart will help.${inPlace(found)}${viaHelm(found, 'the tag')}`,
    commands: setImage(found),
    image: imageOf(found),
  }),
};
