import type { Fact, Subject } from '../model.js';

/** More bare lines than this are no remark. */
const LONGEST_REMARK = 4;
const FIELD = /^(?:- )?"?[\w./-]{1,200}"?:(?: |$)|^\/\S{0,500} from \S+ \(r[ow]\b/;

/** The subject's log. A few bare words beside kubectl's output are a person's, unless a command says otherwise. */
export function printedLines(subject: Subject): Fact[] {
  const { facts, logShown, detailed } = subject;
  if (isPieceOfManifest(subject)) return [];
  const loose = facts.filter(
    ({ kind, text }) => kind === 'log' && (logShown === true || /[\p{L}\d]/u.test(text)),
  );
  if (logShown || (!subject.isManifest && facts.every(({ kind }) => kind === 'log' || kind === 'chat')))
    return loose;
  const lines = loose.filter((line) => !isOtherOutput(line));
  // Where a description was cut, its arguments and paths are left over.
  if (detailed && !lines.some(isPrinted)) return [];
  return lines.length > LONGEST_REMARK || lines.some(looksLogged) ? lines : [];
}

const MANIFEST_FIELD = /^(?:- )?(?:[fk]:\S{1,200}|[a-zA-Z.][\w./-]{0,200}(?: [A-Z]\w+){0,3}):(?: \S+)?$/;
const MANIFEST_WORD =
  /^(?:- )?(?:f:\w+|metadata|spec|labels|annotations|volumeMounts|mountPath|emptyDir|resources|securityContext|valueFrom|tolerations|selector|containerPort|targetPort|imagePullPolicy|lastTransitionTime|qosClass|podIP):/;

/** Loose lines that are nearly all `key: value`, with keys of Kubernetes' own, and that no logger has stamped. */
export function isPieceOfManifest({ facts, logShown }: Subject): boolean {
  const loose = facts.filter(({ kind }) => kind === 'log');
  return (
    !logShown &&
    loose.length > LONGEST_REMARK &&
    loose.filter(({ text }) => MANIFEST_FIELD.test(text)).length >= loose.length * 0.7 &&
    loose.some(({ text }) => MANIFEST_WORD.test(text)) &&
    !loose.some(({ level }) => level)
  );
}

/** Another command's output, or a piece of a manifest or description that was cut from its start. */
function isOtherOutput({ level, last, log, text }: Fact): boolean {
  if (log?.tool === 'kubectl' && last === undefined && text.startsWith('Warning: ')) return true;
  if ((level ?? last) !== undefined || log?.tone === 'trouble' || log?.tone === 'ready') return false;
  return log?.isOutput === true || isField(text);
}

/** Words with spaces between them, or what only a logger adds. */
function isPrinted({ level, last, text }: Fact): boolean {
  return (
    (level ?? last) !== undefined || (/^[^-/]\S* \S/.test(text) && !isField(text)) || /: \S+ \S/.test(text)
  );
}

export function isField(text: string): boolean {
  return FIELD.test(text);
}

function looksLogged({ level, last, count, log, text }: Fact): boolean {
  return (level ?? last) !== undefined || count > 1 || log?.tone === 'ready' || /\S: \S|[=[/]/.test(text);
}
