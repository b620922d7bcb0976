import type { Level } from '../model.js';
import { anyOf } from '../patterns.js';

/** What one line says of itself: whether a logger wrote it, when, and at which level. */

const PREFIX = anyOf(
  /^\[?(?:\d{4}[-/.]\d\d[-/.]\d\d[T ,-]{1,3}\d\d?:|\d\d:\d\d:\d\d|\d\d[-/]\w{2,3}[-/]\d{2,4},?[ :]\d\d?:)/,
  /^\[?(?:[A-Z][a-z]{2},? )?[A-Z][a-z]{2} +\d{1,2},? (?:\d{4} )?\d\d?:\d\d:/,
  /^(?:[IWEF]\d{4}(?:\d\d){0,2} \d\d:|[DIWEF], \[|\d+:[MCSX] \d\d |\d\.\d+e\+09\s|\d{6} +\d\d?:\d\d:)/,
  /^(?:\{"[\w@]|(?:time|timestamp|ts|t|level|lvl|logger)=|\d{1,3}(?:\.\d{1,3}){3} - )/,
  /^\[?(?:INFO|WARN|WARNING|ERROR|DEBUG|FATAL)\b|^(?:info|warn|fail|crit): /,
);

/** The places where a format puts its level. Each has the level as its only group. */
const MARKS = anyOf(
  /(?:^|[\s\]])([IWEF])\d{4}(?:\d\d){0,2} \d\d:\d\d:\d\d/,
  /(?:^|\s)(?:level|lvl|severity|loglevel)="?([A-Za-z]{1,12})\b/,
  /(?<![\w/.=?&-])(TRACE|DEBUG?|DBG|FINE(?:ST|R)?|INFO?|NOTICE|LOG(?=:| \[)|WARN(?:ING)?|WRN)(?![\w/=-])/,
  /(?<![\w/.=?&-])(ERROR|ERRO?|SEVERE|SCHWERWIEGEND|FEHLER|ERREUR|GRAVE|FATAL?|FTL(?! version)|CRIT(?:ICAL)?|PANIC|EMERG|ALERT)(?![\w/=-])/,
  /[[<] ?(?:\w{1,12}:)?([Tt]race|[Dd]ebug|[Ii]nfo(?:rmation)?|[Nn]ot(?:ic)?e|System|[Ww]arn(?:ing)?) {0,2}[\]>]/,
  /[[<] ?(?:\w{1,12}:)?([Ee]rror|[Cc]rit(?:ical)?|[Aa]lert|[Ee]merg|[Ff]atal) {0,2}[\]>]/,
  /(?:^|\t|[\d\]]Z? +)(debug|info|[Ww]arn(?:ing)?|[Ee]rror(?! Code)|fail|crit(?:ical)?|[Ff]atal|panic)[\t :]/,
  /^([DIWEF]), \[|\dZ? ([DIWE])!|\.\d{6} ([DINWEC]) \| |\.\d{3,9}: ([IWEF]) \w|\d [[(]([DIWEF])[\])] /,
  /^\d+:[MCSX] \d\d \w{3} [\d :.]{8,20} ([*#.-]) |[+-]\d{4} ([IWEF]) {1,2}[A-Z-]{1,10} +\[/,
);
const JSON_LEVEL =
  /"(?:@?l(?:evel)?|lvl|s(?:everity)?|level_?name|log[._]?level|severity_?text)": ?"?([a-z]{1,12}|[1-6]0)\b/i;
/** What a runtime prints as it dies, where no logger has a say. */
const UNCAUGHT = anyOf(
  /^(?:panic: |fatal error: |Exception in thread "main"|Unhandled [Ee]xception|Uncaught |terminate called)/,
  /^thread '.{1,80}' (?:\(\d+\) )?panicked|^(?:PHP )?Fatal error|PHP Fatal error|^An? fatal error (?:has )?occurred/,
  /^(?:Kernel pid terminated|BOOT FAILED|APPLICATION FAILED TO START|\{"(?:init terminating|Kernel pid)|\*\* \([A-Z(]|\*\*\* FATAL)/,
);
/** A level that comes after words of a sentence, or inside a field, is part of the message. */
const MESSAGE_BEGUN = /(?:^|\s)[A-Za-z][a-z]+ [a-z]{2,} |\b(?:msg|message)=|"(?:GET|POST|PUT) /;
const POSTGRES_SESSION = /\[(?!1\])\d+(?:-\d+)?\]:? (?:\S+ ){0,6}FATAL: {1,2}\S/;

const LEVELS: [RegExp, Level][] = [
  [/^(?:f$|fata|ftl|c$|crit|panic|dpanic|emerg|60)/i, 'fatal'],
  [/^(?:e$|err|eror|severe|schwer|fehler|grave|fail|alert|50)/i, 'error'],
  [/^(?:w$|warn|wrn|40|#)/i, 'warning'],
];

/** Whether the line starts as a log record does: with a time, a level or a JSON field. */
export function hasLogPrefix(text: string): boolean {
  return PREFIX.test(text);
}

export function levelOf(text: string): Level | undefined {
  // Old glog puts this complaint of its own before every record, whatever its level.
  const head = text.slice(0, 160).replace('ERROR: logging before flag.Parse: ', '');
  if (UNCAUGHT.test(head)) return 'fatal';
  const word = text.startsWith('{"') ? JSON_LEVEL.exec(text)?.[1] : levelMark(head)?.word;
  if (word === undefined) return undefined;
  // client-go logs a list that it cannot make as a warning, although nothing works without it.
  if (/^[WI]/.test(word) && text.includes('reflector.go') && /failed to list/i.test(text)) return 'error';
  // Redis has no level above a warning.
  if (word === '#' && /error|can't|cannot|fail|fatal|unable/i.test(text) && !/# warning/i.test(head))
    return 'error';
  // In PostgreSQL, FATAL ends one session. Only process 1 is the server.
  if (word === 'FATAL' && POSTGRES_SESSION.test(head)) return 'error';
  return LEVELS.find(([pattern]) => pattern.test(word))?.[1] ?? 'info';
}

/** The level as a text format writes it, and where the rest of the line starts. */
export function levelMark(head: string): { word: string; end: number } | undefined {
  const mark = MARKS.exec(head);
  if (!mark || MESSAGE_BEGUN.test(head.slice(0, mark.index + 1).replace(/\[[^[\]]*\]/g, '')))
    return undefined;
  return { word: mark.find((group, index) => index > 0 && group) ?? '', end: mark.index + mark[0].length };
}

export function clockOf(text: string): string | undefined {
  const head = text.slice(0, 200);
  // zap, and so most controllers, write seconds since 1970.
  const epoch = /^\{.{0,40}"ts":(1\d{9})\b/.exec(head)?.[1];
  if (epoch) return new Date(Number(epoch) * 1000).toISOString().slice(11, 19);
  return /(?<![\d:])\d\d:\d\d:\d\d(?!:)/.exec(head)?.[0];
}

/** From one time of day to the next, across midnight if need be. NaN when either is unknown. */
export function secondsApart(earlier = '', later = ''): number {
  const seconds = (Date.parse(`1970-01-01T${later}Z`) - Date.parse(`1970-01-01T${earlier}Z`)) / 1000;
  return seconds < 0 ? seconds + 24 * 3600 : seconds;
}

const CHAT_OPENING =
  /^(?:<?@\S+ +)?(?:hi|hey|hello|help|thanks?|why|what|what's|how|any|can(?!'t)|could(?! ?n[o'])|does|did|is (?!the server)|are|maybe|looks?|seems?|here|this (?:is|was|started|happens)|fyi|btw|pls|so|also|not sure|no idea|restart)\b/i;
const CHAT_WORD =
  /(?:^| )(?:I|i|I'm|I've|[Ww]e|[Ww]e're|[Ww]e've|[Mm]y|[Oo]ur|anyone|someone|thanks|yesterday|ideas?)(?:[ ,.?!]|$)/;

/** Whether a person wrote the line. Their guesses ("is it OOMKilled?") are not evidence. */
export function isChat(text: string): boolean {
  if (text.length > 1000 || hasLogPrefix(text)) return false;
  const opening = text.split(/: |["`]/, 1)[0] ?? '';
  return (
    CHAT_OPENING.test(opening) ||
    CHAT_WORD.test(opening) ||
    (/^[\w ,'-]{1,200}\?+$/.test(text) && !/server|TCP/.test(text))
  );
}
