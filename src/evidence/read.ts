import { streamsOf } from './carriers/streams.js';
import { Collector } from './collector.js';
import { Lines } from './text/lines.js';
import { LogReader } from './logs/reader.js';
import type { Evidence, Subject } from './model.js';
import { attributeToPod, attributeWorkloadLogs } from './attribute-to-pod.js';
import { asPrinted, withoutMarkup } from './text/normalise.js';
import { readApiObjects } from './objects/api-objects.js';
import { withoutAlikeRows } from './kubectl/long-lists.js';
import { dropOvertakenErrors } from './overtaken-errors.js';
import { addAges } from './pod-ages.js';
import { redact } from './redaction/redact.js';
import { markReplaced } from './replaced-pods.js';
import type { Source } from './source.js';
import { readPaste, type Wanted } from './read-paste.js';

/** Reads sources, oldest first, into masked facts grouped by the object that they are about. */
export function readEvidence(sources: Source[], wanted?: Wanted, now?: number): Evidence {
  const collector = new Collector();
  collector.now = now === undefined ? undefined : new Date(now).toISOString();
  let changes: Evidence['changes'];
  for (const source of sources) {
    if (source.objects) {
      readApiObjects(source.objects, source.name, collector);
      continue;
    }
    collector.prompt = undefined;
    if (source.changesSince) {
      changes = {
        ...source.changesSince,
        lines: redact(withoutMarkup(source.text)).text.split('\n').filter(Boolean),
      };
      continue;
    }
    for (const { origin, text, positions } of streamsOf(source.text)) {
      // No terminal has wrapped a log that came from the API.
      const printed = source.log ? text : withoutAlikeRows(asPrinted(text), collector.gaps);
      // Peeling and unwrapping can bring out a secret, so only text that they left alone is not masked again.
      const isMasked = source.isMasked && source.text.includes(printed);
      const lines = new Lines(source.name, isMasked ? printed : redact(printed).text, positions);
      if (source.log) readLog(lines, source.log, collector, wanted);
      else readPaste(lines, origin, collector, wanted);
    }
  }
  if (collector.changedAt) dropOvertakenErrors(collector.subjects, collector.changedAt);
  attributeWorkloadLogs(collector.subjects);
  const subjects = withNodeTrouble(attributeToPod(collector.subjects));
  addAges(subjects, now);
  if (collector.changedAt) markReplaced(subjects, collector.changedAt);
  return {
    subjects,
    inventory: collector.inventory,
    troubledRows: collector.troubledRows,
    changes,
    gaps: [...collector.gaps],
    recognised: collector.recognised,
    applied: collector.applied,
  };
}

/** A pod's own status goes stale when its node is lost, so the node's word is added to it. */
function withNodeTrouble(subjects: Subject[]): Subject[] {
  const lost = subjects.filter(({ kind, ready }) => kind === 'Node' && ready === false);
  const proofs = new Map(lost.map(({ name, readyQuote }) => [name, readyQuote]));
  for (const { node, facts } of subjects) {
    const proof = node && proofs.get(node);
    if (proof) facts.push({ kind: 'state', text: 'Node is not ready', quotes: [proof], order: 0, count: 1 });
  }
  return subjects;
}

function readLog(
  lines: Lines,
  { namespace, pod, container, previous }: NonNullable<Source['log']>,
  collector: Collector,
  wanted?: Wanted,
): void {
  const subject = collector.subject({ namespace, name: pod });
  if (!lines.peek()) {
    (subject.emptyLogs ??= []).push(container);
    return;
  }
  subject.logShown = true;
  const log = new LogReader(collector, { subject, container, previous }, true, wanted);
  for (let line = lines.next(); line; line = lines.next()) log.read(line);
  log.close();
}
