import type { Fact, Subject } from '../../../evidence/model.js';
import { isPod } from '../../../evidence/model.js';
import { describe, kubectl, podName, sh } from '../../../rules/format/commands.js';
import { code, codes } from '../../../rules/format/text.js';
import type { Diagnosis } from '../../model.js';

/** An answer for evidence that no rule matched. */
export type Words = Pick<Diagnosis, 'cause' | 'title' | 'summary' | 'evidence'> &
  Partial<Pick<Diagnosis, 'status' | 'advice' | 'commands' | 'needsMore' | 'confidence'>>;

/** The commands that show most of what the evidence lacks. */
export function nextLook(subject: Subject): string[] {
  const found = { subject };
  if (!isPod(subject) && (subject.detailed || subject.ready === false))
    return [kubectl(found, 'get pods,events')];
  if (!subject.detailed) return [describe(found)];
  if (!subject.name) return [kubectl(found, 'get pods,events')];
  const pod = podName(found);
  if (!subject.eventsListed)
    return [
      ...(subject.ready === undefined ? [kubectl(found, sh`get pod ${pod}`)] : []),
      kubectl(found, sh`get events --field-selector involvedObject.name=${pod}`),
      ...(subject.status === 'Running' && !subject.logShown
        ? [kubectl(found, sh`logs ${pod} --all-containers --tail=50`)]
        : []),
    ];
  return [
    kubectl(
      found,
      subject.status === 'Running' || subject.facts.some(({ reason }) => reason === 'Started')
        ? sh`logs ${pod} --all-containers`
        : sh`get pod ${pod} -o yaml`,
    ),
  ];
}

/** A quiet log may be a sidecar's, as kubectl picks the first container. */
export function unreadContainers({ defaulted }: Subject): string | undefined {
  return (
    defaulted &&
    `This is the log of ${code(defaulted.shown)} alone, which kubectl picked. The trouble may be in ${codes(defaulted.others)}.`
  );
}

/** The commands for the logs that a quiet one leaves unread. */
export function otherLogs(subject: Subject, wantsLastRun = false): string[] {
  const found = { subject };
  const flags = subject.defaulted
    ? '--all-containers --prefix'
    : wantsLastRun && subject.restarts !== 0 && '--previous';
  return flags ? [kubectl(found, `${sh`logs ${podName(found)}`} ${flags} --tail=50`)] : [];
}

/** The last line that says something, so never the braces that end a dump. */
export function last(wanted: Fact['kind'], { facts }: Subject): Fact | undefined {
  return facts.findLast(({ kind, text }) => kind === wanted && !/^[\s{}[\],()]*(?:\w+ \{)?$/.test(text));
}
