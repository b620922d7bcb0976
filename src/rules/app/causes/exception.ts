import { failedStatusOf, isFailedRequest, requestIn } from '../../../evidence/logs/requests.js';
import { isPersonsError } from '../../client/who-ran-it.js';
import { isCrashing } from '../../container-state.js';
import { describe, kubectl, logs, podName, sh } from '../../format/commands.js';
import { code, restarted, sentences, SEND_OUTPUT, times } from '../../format/text.js';
import type { AppRule, RuleContext, Wording } from '../../rule.js';
import { addressIn, aggregatedGroupIn, app, ownWords, pathIn, recordText, withoutTrace } from '../details.js';
import { REFUSALS } from '../reasons/answers.js';
import { BUGS } from '../reasons/bugs.js';
import { reasonFor, type Explained, type Reason } from '../reasons/reason.js';
import { UNNAMED_ERRORS } from '../reasons/unnamed.js';
import { replacePod } from '../../kubectl/owner.js';
import { circumstancesOf, missingReason } from './circumstances.js';

function explainStaleState(found: RuleContext): Wording {
  if (/transport endpoint|stale (?:nfs )?file handle|ESTALE/i.test(recordText(found)))
    return {
      title: "The app's volume has lost its server",
      summary: `${app(found)} finds a dead mount${pathIn(found) ? ` at ${code(pathIn(found))}` : ''}.${restarted(found)}`,
      advice:
        'Usually its NFS server or FUSE driver restarted, or the export was made anew. A container restart keeps the mount, so replace the pod.',
      commands: replacePod(found),
    };
  return {
    title: 'The app trips over what its last run left behind',
    summary: `${app(found)} finds stale state, such as ${code(pathIn(found), 'a lock file')}, and stops.${restarted(found)}`,
    advice:
      'Replace the pod: an `emptyDir` outlives a container restart, but not the pod. On a persistent volume, remove the file by hand.',
    commands: replacePod(found),
  };
}

/** The root line speaks first, as the lines around it are wrappers. */
function usualReason(found: RuleContext, table: Reason[]): Explained | undefined {
  return reasonFor(found, table, withoutTrace(found.fact.text)) ?? reasonFor(found, table, recordText(found));
}

const CLIENT_ERROR = /\b(?:status(?:[ _]?code)?|HTTP|returned)\W{1,3}(4\d\d)\b/i;

/** A 4xx names no cause when the error names no server, and still has its meaning. */
function unnamedReason(found: RuleContext): Explained | undefined {
  const answer = reasonFor(found, REFUSALS, CLIENT_ERROR.exec(found.fact.text)?.[1] ?? '');
  return answer
    ? { advice: `A server that it calls ${answer.says ?? ''}. ${answer.advice}` }
    : usualReason(found, UNNAMED_ERRORS);
}

const NAMED_SETTING =
  /\b(?:property|setting|option|flag|variable) ['"`]([\w.-]{2,80})['"`]|['"`]([\w.-]{2,80})['"`] (?:property|setting|option|flag)\b|\s(--[a-z][\w.-]{2,60})/;

/** What an error that nothing here explains is about, as far as it names a peer, a setting or a file. */
function leadIn(found: RuleContext): string {
  const address = addressIn(found);
  if (address)
    return `It concerns ${code(address)}, so read that server's log for the same moment, and check that this is the address that you mean.`;
  const flag = /\b(?:retry|re-?run|run)\b.{0,20} with ['"`]?(--?[a-z][\w.-]{0,60})/i.exec(
    found.fact.text,
  )?.[1];
  if (flag)
    return `It keeps the reason to itself unless it runs with ${code(flag)}, so add that to its \`args\`.`;
  const setting = NAMED_SETTING.exec(withoutTrace(found.fact.text))?.slice(1).find(Boolean);
  if (setting)
    return `It names the setting ${code(setting)}, so look at the value that the pod really got for it, in its \`env\`, \`args\` and mounted config.`;
  const path = pathIn(found);
  if (
    path &&
    /[/.]/.test(path) &&
    !requestIn(found.fact.text)?.includes(path) &&
    !/^\/proc\/|\.py$|^\/[\d.]+$/.test(path)
  )
    return `It concerns ${code(path)}, so check what the pod has there, and whether that comes from the image or a volume.`;
  return "Search the program's source or issues for the fixed words of that message: the check that prints it shows what it wants. If this worked before, compare the image and settings with the last ones that did.";
}

export const EXCEPTION_RULE: AppRule = {
  id: 'app.exception',
  title: 'The app fails on an exception in its code',
  fixes: ['restart'],
  fetch: ['revisions'],
  explain(found) {
    const { error, fact, subject } = found;
    if (error?.kind === 'stale') return explainStaleState(found);
    const missing = error ? undefined : missingReason(found);
    if (missing)
      return {
        title: 'The app fails, and the line that says why is not here',
        summary: `${app(found)} ${missing}${restarted(found)}`,
        advice: 'Send me the whole output of this command.',
        commands: [logs(found, isCrashing(fact, subject))],
        needsMore: true,
        confidence: 'low',
        without: ['restart'],
      };
    const place = fact.log?.place?.replace(/^\/*\.\//, '');
    const fails = `${app(found)} fails with ${ownWords(found)}${place ? `, ${error ? '' : 'raised '}at ${code(place)}` : ''}.${restarted(found)}${subject.ready && fact.count > 1 ? ` The pod is Ready, but has logged this${times(fact)}.` : ''}`;
    const reason = error ? usualReason(found, BUGS) : unnamedReason(found);
    const commands = reason?.commands ?? [logs(found, isCrashing(fact, subject))];
    if (error)
      return {
        summary: fails,
        advice:
          reason?.advice ??
          `The code met a value that it does not handle, which an empty setting can also cause. If this began with a release, go back to the one before, and give ${place ? 'that line' : 'the stack trace'} to the app's owners.`,
        commands,
        without: ['restart'],
      };
    return {
      title: reason
        ? "The app fails on an error whose cause I can't name"
        : "The app fails on an error that I don't know",
      summary: reason
        ? fails
        : sentences(
            fails,
            circumstancesOf(found),
            "I can't tell whether its code, its settings or a dependency is at fault.",
          ),
      advice: reason?.advice ?? leadIn(found),
      commands,
      toConfirm: 'The lines before the error, or a run at a higher log level, may name the reason.',
      without: ['restart'],
    };
  },
};

function explainFailedRequests(found: RuleContext): Wording {
  const { text } = found.fact;
  const status = failedStatusOf(text) ?? '';
  const isRelayed = status === '502' || status === '504';
  return {
    title: `Requests fail with ${status}, and this log does not say why`,
    summary: `${app(found)} answers ${status} to ${code(requestIn(text))}${times(found.fact)}. ${isRelayed ? 'A proxy answers so when the server behind it fails, so the reason is in the log of that server.' : 'An access log holds no reason. Look for an error at the same moment.'}`,
    advice: SEND_OUTPUT,
    commands: [
      isRelayed
        ? kubectl(found, 'get pods,endpointslices')
        : kubectl(found, sh`logs ${podName(found)} --all-containers --since=1h`),
    ],
    needsMore: true,
  };
}

function explainCommandError(found: RuleContext): Wording {
  const group = aggregatedGroupIn(found.fact.text);
  if (group)
    return {
      title: 'An aggregated API does not answer',
      summary: `The API server works, and passes ${code(group)} on to a pod that is down or out of its reach. Your other pods may be well.`,
      advice: 'Find the APIService that is not Available. Its conditions name the Service, and why it fails.',
      commands: ['kubectl get apiservices'],
      needsMore: true,
    };
  return {
    title: "This is your command's own error, and not the pod's",
    summary: `The command failed with ${ownWords(found)}. That is no line of an app's log, and the pods may be well.`,
    advice: 'To see whether other requests work, send me the output of these commands.',
    commands: ["kubectl get --raw '/readyz?verbose'", kubectl(found, 'get pods')],
    needsMore: true,
  };
}

export const UNKNOWN_ERROR_RULE: AppRule = {
  id: 'unknown',
  title: "The log has an error that I don't know",
  explain(found) {
    if (isFailedRequest(found.fact)) return explainFailedRequests(found);
    if (isPersonsError(found.fact, found.subject)) return explainCommandError(found);
    const reason = unnamedReason(found);
    const place = found.fact.log?.place;
    return found.fact.log?.root
      ? {
          summary: sentences(
            `${app(found)} logs ${ownWords(found)}${times(found.fact)}.`,
            !reason && circumstancesOf(found),
            'Nothing here shows whether the pod fails of it.',
          ),
          advice: `${reason?.advice ?? leadIn(found)} For the pod's state, send me the output of this command.`,
          commands: [describe(found)],
          needsMore: true,
        }
      : {
          title: 'This stack trace lacks the line that names its error',
          summary: `The frames show where it happened${place ? `, in the app's own code at ${code(place)}` : ''}, but not what. Python names the error below them, and other runtimes above.`,
          advice: SEND_OUTPUT,
          commands: [logs(found, true)],
          needsMore: true,
        };
  },
};
