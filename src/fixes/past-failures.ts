import type { Event, Workload } from './objects.js';

/** Kubernetes cuts the stem of a generated name to this length, then adds five characters. */
const MAX_STEM = 58;
const HURDLES = ['FailedCreate', 'FailedScheduling', 'FailedMount', 'Failed', 'BackOff'];

interface Stamp {
  name: string;
  createdAt: string;
}

/** Whether the events of a namespace show a crash, or a hurdle that no pod of the revision got past. */
export function failedOnRecord(revision: Stamp, all: Stamp[], workload: Workload, events: Event[]): boolean {
  const own =
    workload.kind === 'Deployment'
      ? eventsUnder('ReplicaSet', revision.name, events)
      : whileNewest(revision, all, eventsUnder(workload.kind, workload.metadata.name, events));
  const started = new Set(
    own.filter(({ reason }) => reason === 'Started').map(({ involvedObject }) => involvedObject.fieldPath),
  );
  return own.some(({ reason = '', message = '', involvedObject: { fieldPath: container } }) => {
    if (reason === 'BackOff' && !message.includes('pulling image')) return true;
    return HURDLES.includes(reason) && !(container ? started.has(container) : started.size > 0);
  });
}

/** The events of a controller and of its pods. The pods are gone, so only their names show whose they were. */
function eventsUnder(kind: string, name: string, events: Event[]): Event[] {
  const [stem, suffix] =
    kind === 'StatefulSet' ? [`${name}-`, /^\d+$/] : [`${name}-`.slice(0, MAX_STEM), /^[a-z0-9]{5}$/];
  return events.filter(({ involvedObject: { kind: aboutKind, name: about = '' } }) =>
    aboutKind === 'Pod'
      ? about.startsWith(stem) && suffix.test(about.slice(stem.length))
      : aboutKind === kind && about === name,
  );
}

/**
 * Where pods are named alike in every revision, only the time tells them apart. A pod, with all its events,
 * belongs to the revision that was the newest at its first event.
 */
function whileNewest(revision: Stamp, all: Stamp[], events: Event[]): Event[] {
  const from = Date.parse(revision.createdAt);
  const until = Math.min(...all.map(({ createdAt }) => Date.parse(createdAt)).filter((time) => time > from));
  const births = new Map<string | undefined, number>();
  for (const event of events) {
    const { kind, uid } = event.involvedObject;
    if (kind === 'Pod') births.set(uid, Math.min(births.get(uid) ?? Infinity, happenedAt(event)));
  }
  return events.filter((event) => {
    const time = births.get(event.involvedObject.uid) ?? happenedAt(event);
    return time >= from && time < until;
  });
}

/** A busy kubelet stores an event many seconds after it happened. */
function happenedAt({ firstTimestamp, eventTime, metadata }: Event): number {
  return Date.parse(firstTimestamp ?? eventTime ?? metadata.creationTimestamp);
}
