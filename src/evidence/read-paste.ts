import type { Origin } from './carriers/entry.js';
import type { Collector } from './collector.js';
import { readDescription } from './kubectl/describe.js';
import { withRestOfChain } from './logs/error-chain.js';
import { opensKubeletMessage, readEventRow, withContinuation } from './kubectl/events-table.js';
import { readJsonTree } from './objects/json-tree.js';
import type { Line, Lines } from './text/lines.js';
import { hasLogPrefix } from './logs/line.js';
import { LogReader, type LogOrigin } from './logs/reader.js';
import { readObjects } from './objects/objects.js';
import { readBareCheck, readPrompt, type Prompt } from './kubectl/command-line.js';
import { isAside, noteAside, skipSuggestions } from './kubectl/asides.js';
import { readObjectTable } from './kubectl/objects/table.js';
import { noteTroubledRows } from './kubectl/troubled-rows.js';
import { readTableRow } from './kubectl/get-table.js';
import { descendants } from './objects/tree.js';
import { readYamlTree } from './objects/yaml-tree.js';
import { noteHelmRelease } from './kubectl/helm-command.js';

const CHANGING_VERB = /^(?:apply|create|delete|edit|patch|rollout|set)$/;
const LONGEST_COMMAND = 2000;
const EVENT_OR_OBJECT = /Normal|Warning|^\{"(?:apiVersion|kind|metadata|items|\w+":\{)/;

/** Says that a line of a long log must be kept, although it holds no common word of trouble. */
export type Wanted = (text: string) => boolean;

/** Hands each line of one stream to the reader that knows its form. What none knows is read as a log. */
export function readPaste(
  lines: Lines,
  origin: Origin | undefined,
  collector: Collector,
  wanted?: Wanted,
): void {
  let log: LogReader | undefined;
  let carrier = origin;
  const loose = (): LogReader =>
    (log ??= new LogReader(collector, logOrigin(carrier, collector), carrier !== undefined, wanted));
  const startCommand = (prompt: Prompt, { text }: Line): void => {
    log?.close();
    log = undefined;
    // A pod that runs kubectl, such as a CI runner's, only passes on what other pods say.
    carrier = undefined;
    collector.prompt = prompt;
    if (CHANGING_VERB.test(prompt.verb)) collector.changedAt = collector.nextOrder();
    if (prompt.verb === 'logs') collector.prompted();
    let command = text;
    // The lines that a command is continued on are no output.
    while (command.endsWith(' \\') && lines.peek()?.text.startsWith('-'))
      command = command.slice(0, -1) + (lines.next()?.text ?? '');
    noteHelmRelease(command.slice(0, LONGEST_COMMAND), collector);
  };
  const readOutput = (line: Line): void => {
    if (
      readEventRow(lines, collector) ||
      readObjectTable(lines, collector) ||
      readDescription(lines, collector) ||
      readTree(lines, collector, loose)
    )
      return;
    noteTroubledRows(lines, collector);
    noteAside(line, collector);
    lines.next();
    if (opensKubeletMessage(line.text)) loose().read({ ...line, text: withContinuation(line.text, lines) });
    else if (!readTableRow(line, collector) && !isAside(line.text) && !skipSuggestions(line, lines))
      loose().read(withRestOfChain(line, lines));
  };

  for (let line = lines.peek(); line; line = lines.peek()) {
    const isRecord = isLogRecord(line.text);
    // A start script may print the commands that it runs.
    const isInLog = carrier !== undefined || collector.prompt?.verb === 'logs';
    const prompt = isRecord
      ? undefined
      : (readPrompt(line.text) ?? (isInLog ? undefined : readBareCheck(line.text)));
    if (isRecord || prompt) lines.next();
    if (isRecord) (log ?? loose()).read(withRestOfChain(line, lines));
    else if (prompt) startCommand(prompt, line);
    else readOutput(line);
  }
  log?.close();
}

/** Whose log loose lines are: the carrier knows best, and then the command above them. */
function logOrigin({ namespace, pod, container, label }: Origin = {}, collector: Collector): LogOrigin {
  const { prompt } = collector;
  const isPrompted = prompt?.verb === 'logs';
  const subject = isPrompted && !pod ? collector.prompted() : collector.subject({ namespace, name: pod });
  if (isPrompted || pod) subject.logShown = true;
  return {
    subject,
    container: container ?? prompt?.container,
    previous: prompt?.previous ?? false,
    label: pod ? undefined : label,
    tool: prompt?.tool,
    isOutput: prompt !== undefined && !isPrompted && !pod,
  };
}

/** Most lines of a big input are log records, and these need no other reader's opinion. */
function isLogRecord(text: string): boolean {
  return hasLogPrefix(text) && !EVENT_OR_OBJECT.test(text.slice(0, 200));
}

function readTree(lines: Lines, collector: Collector, loose: () => LogReader): boolean {
  const source = lines.peek()?.source ?? '';
  const tree = readJsonTree(lines) ?? readYamlTree(lines);
  if (!tree) return false;
  const all = descendants(tree);
  // Of the API server's answer to a failed request, only the message says anything.
  const isStatus = all.some(({ key, value }) => key === 'kind' && value === 'Status');
  const failure = isStatus ? all.find(({ key }) => key === 'message') : undefined;
  const nodes = failure ? [failure] : all;
  const isObject = nodes.some(
    ({ key, children }) =>
      children.length > 0 &&
      /^(?:spec|items|state|lastState|waiting|terminated|conditions|containers|involvedObject|regarding|metadata|status)$/.test(
        key,
      ),
  );
  if (isObject) readObjects(tree, source, collector);
  // Anything else, such as an error that an app printed as indented JSON, is read as log lines.
  else
    for (const { key, line, value } of nodes)
      if (value) loose().read({ source, line, text: `${key}: ${value}`, indent: 0, afterBlank: false });
  return true;
}
