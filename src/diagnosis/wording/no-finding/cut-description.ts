import { isPod, type Container, type Subject } from '../../../evidence/model.js';
import { says } from '../../../rules/container-state.js';
import { capital, code, codes, counted, sentences } from '../../../rules/format/text.js';

/** An app that takes longer than this many seconds to start is rare. */
const AMPLE_TIME = 120;

/** What a pod's description or manifest shows, when the paste stops before the part that would name a cause. */
export function readCutDescription(subject: Subject): string | undefined {
  const { detailed, eventsListed, ready, isManifest, status, containers } = subject;
  if (!isPod(subject) || !detailed || eventsListed || ready || status === 'Terminating') return undefined;
  const shown = sentences(howFar(subject), startUpRisk(subject), asStaticPod(subject));
  if (!isManifest)
    return shown ? `${shown} The description stops before its events, which come last.` : undefined;
  const hasState = status !== undefined || containers.some(({ state }) => state);
  return sentences(
    shown,
    hasState
      ? 'A manifest holds no events, where the kubelet gives its reasons.'
      : 'This part of the manifest is what was asked for. What became of it is under `status`, at the very end.',
  );
}

function howFar(subject: Subject): string | undefined {
  const { status, node, hasIP, containers } = subject;
  const app = containers.find(({ init, state }) => !init && state?.phase === 'running');
  if (app?.lastState) return 'An earlier run of the container has ended, so it has restarted at least once.';
  if (app) return `${capital(named(app))} runs, so scheduling, the image pull and the mounts have worked.`;
  if (status === 'Running') return whileRunning(subject);
  const waiting = whyWaiting(subject);
  if (waiting) return waiting;
  if (status === 'Pending' && hasIP !== undefined && (node ?? hasIP))
    return hasIP
      ? 'It has a node and an IP, so scheduling and the network have worked. What is left is an image pull, an init container, or a Secret or ConfigMap that a container needs.'
      : 'It has a node and no IP, so scheduling has worked. Most often a volume does not mount, or the network plugin fails.';
  if (containers.some(({ wasCreated }) => wasCreated))
    return 'A container has an ID, so it was created: scheduling, the mounts, the network and its image pull have worked.';
  if (says(subject, /^condition Initialized is True/) && says(subject, /^condition PodScheduled is True/))
    return "It has a node, and no init container holds it up. What is left is with the app's own containers: an image, a mount, a crash or a probe.";
  if (node) return 'It has a node, so scheduling has worked.';
  return status === 'Pending' ? roomNeeded(subject) : undefined;
}

function whileRunning({ containers }: Subject): string {
  const inits = containers.filter(({ init, name }) => init && name).map(({ name }) => name);
  const isOnlyInits = containers.every(({ init }) => init);
  return sentences(
    inits.length > 0
      ? `Its init containers have done their part, so ${codes(inits)} ${inits.length > 1 ? 'are' : 'is'} not holding it up${isOnlyInits ? ", and the app's own containers are cut off" : ''}.`
      : 'Scheduling, the mounts and any init container have worked.',
    "A pod keeps that phase while it crash-loops or fails its probes, and the reason is then most often in the app's log.",
  );
}

function whyWaiting({ containers }: Subject): string | undefined {
  const waiting = (reason: string): Container | undefined =>
    containers.find(({ state }) => state?.reason === reason);
  const held = waiting('PodInitializing');
  // Every container of a pod with init containers shows this, whatever holds the pod up.
  if (held && containers[0]?.init && containers[0].state?.reason === 'PodInitializing')
    return 'Not even its first init container has started, so no container has a log. Most often a volume does not mount, the network plugin fails, or that image is still being pulled.';
  if (held)
    return `\`PodInitializing\` is no fault of ${code(held.name, 'this container')}: it waits for an init container, or for a volume or image that one needs. The log to read is the init container's.`;
  return (
    waiting('ContainerCreating') &&
    '`ContainerCreating` means that it has a node, and no log yet. If it lasts, most often a volume or Secret does not mount, or the network plugin fails.'
  );
}

function roomNeeded({ containers }: Subject): string | undefined {
  const asks = containers.filter(({ init, requests }) => !init && Object.keys(requests).length > 0);
  const requests = Object.entries(asks[0]?.requests ?? {}).map(([name, amount]) => `${name}: ${amount}`);
  return asks[0]
    ? `If it has no node, it may lack room: ${named(asks[0])} alone needs ${codes(requests)} that other pods have not requested, whatever they really use.`
    : undefined;
}

/** The commonest way in which a pod's own settings kill it. */
function startUpRisk({ containers, status }: Subject): string | undefined {
  const app = containers.find(
    ({ probes, ready, state }) => probes.liveness && !probes.startup && !ready && state?.phase !== 'waiting',
  );
  const { delay = 0, period = 0, failures = 0 } = app?.probes.liveness ?? {};
  const seconds = delay + period * failures;
  return app && status !== 'Pending' && seconds <= AMPLE_TIME
    ? `Unless a startup probe guards it, the liveness probe gives ${named(app)} about ${counted(seconds, 'second')} to start.`
    : undefined;
}

function asStaticPod({ owner }: Subject): string | undefined {
  return owner?.kind === 'Node'
    ? 'It is a static pod, so only its file on the node changes it, and deleting it restarts nothing.'
    : undefined;
}

function named({ name }: Container): string {
  return name ? `container ${code(name)}` : 'the container';
}
