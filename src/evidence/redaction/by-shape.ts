import { matchesIn } from '../patterns.js';
import type { SecretSpan } from './span.js';
import { isPlaceholder } from './values.js';

/** Vendors give their tokens a prefix so that scanners can find them. */
const TOKEN_FORMATS = [
  /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt)-[\w-]{16,}/,
  /xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
  /[sr]k_(?:live|test)_\w{12,}|whsec_\w{20,}|sk-(?:proj-|ant-[\w-]{0,12})?\w{20}[\w-]*/,
  /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/,
  /npm_[A-Za-z\d]{30,}|dckr_pat_[\w-]{16,}|hf_[A-Za-z]{30,}|hv[sb]\.[\w-]{20,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}|glsa_\w{20,}|dop_v1_\w{30,}|AGE-SECRET-KEY-\w{20,}/,
];

/**
 * The secret is the end of the match, after its first group. Every match holds one of the clues, which are in
 * lower case and much faster to look for.
 */
const SHAPES: [kind: string, pattern: RegExp, ...clues: string[]][] = [
  ['JWT', /\b(?<!-)()eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g, 'eyj'],
  ['AWS access key', /\b()(?:AKIA|ASIA)[A-Z\d]{16}\b/g, 'akia', 'asia'],
  ['API token', new RegExp(String.raw`\b()(?:${TOKEN_FORMATS.map(({ source }) => source).join('|')})`, 'g')],
  [
    'webhook URL',
    /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord\.com\/api\/webhooks\/|api\.telegram\.org\/bot|office\.com\/webhook\w*\/)[\w/:@-]{16,}/g,
    '.com/',
    '.org/bot',
  ],
  [
    'password in a URL',
    /(:(?:\\{0,3}\/){2}[^\s:/"'[]{0,100}:)(?!\d{1,5}[/?,])(?:(?!:\/\/|\?\w+=)[^\s"']){1,200}(?<!\/)(?=@(?!sha256:))/g,
    '@',
  ],
  ['password in a URL', /(%3A%2F%2F[\w.-]{0,100}%3A)(?!\d{1,5}%2F)[\w%.~!*-]{1,200}(?=%40)/gi, '%40'],
  ['token in a URL', /(:\/\/)[\w-]{20,200}(?=@(?!sha256:))/g, '@'],
  ['password in a URL', /(jdbc:oracle:\w{1,8}:\w{1,60}\/)[^\s@]{1,100}(?=@)/g, '@'],
  [
    'signed URL',
    /((?:[?&]|\\u0026|&amp;)(?:sig|signature|x-(?:amz|goog)-(?:signature|credential|security-token)|key|verify|hmac|code(?==[^&\s]{16}))=)[\w%+/=.~-]{8,}/gi,
    '?',
    '&',
    '\\u0026',
  ],
  [
    'token',
    /(authorization\\?["']?(?:[:=]|=>) {0,20}b?[[\\"']{0,3}(?:(?:bearer|basic|token|api-?key|bot|splunk|negotiate) |[a-z]{3,12} (?=[\w+/]{0,40}\d[\w.~+/=-]*(?:$|[\r\n\\"'\]])))|\bBearer (?=[\w.~+/-]{0,40}\d))[\w.~+/=-]{8,}/gi,
    'authorization',
    'bearer ',
  ],
  ['cookie', /(\bcookie\\?["']?: {0,4}[[\\"']{0,3})[\w.-]{1,60}=[^\r\n"'\\\]]{8,}/gi, 'cookie'],
  ['API token', /(\bx-honeycomb-team=)\w{16,}/gi, 'honeycomb'],
  ['password', /(\.user\.info ?= ?[\w.-]{1,60}:)[^\s"',]{4,200}/g, '.user.info'],
  // A call that takes a user and a password last.
  [
    'password',
    /(\.(?:login|getConnection|authenticate)\((?:[^\n(),]{1,200}, ?){1,2}["'])[^\s"']{4,200}(?=["']\))/g,
    '(',
  ],
  // Redis's command, as MONITOR and its clients' errors print it. The password is its last argument.
  [
    'password',
    /((?:"AUTH" |\bAUTH["']?,? ["']?args["']?[:=] ?\[ ?)(?:["']?[\w.-]{1,60}["']?,? )?["']?)[^\s"'\]]{4,200}(?=["']? ?(?:\]|$))/gim,
    'auth',
  ],
  ['password', /(\b(?<!revision )identified (?:with \w{1,40} )?by \\?['"])[^'"\\\s]{1,200}/gi, 'identified '],
];

/** `user:password@host`, as Go's drivers and error messages write it with no scheme. It is matched from the `@`. */
const LOGIN_AT_HOST =
  /@(?=(?:tcp|unix)\(|[\w.-]{1,253}(?::\d|\/\w))(?<=(?:^|[\s"'=(])(?!mailto:|system:)[\w.-]{1,60}:([^\s:/"']{3,100})@)(?!sha256:)/g;
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)((?:[\w+/=\s>\\:,]|-(?!--)){0,16000})/g;
const KEY_LINE = /(?<!\\)[A-Za-z\d+/=]{16,}|(?<![\w+/])[A-Za-z\d+/]{1,15}={0,2}(?=\s*$)/g;

/** Secrets that are known by their shape, whatever they are called. */
export function findByShape(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  const add = (kind: string, start: number, secret: string): void => {
    if (!isPlaceholder(secret)) spans.push({ start, end: start + secret.length, kind, sure: true });
  };
  const lower = text.toLowerCase();
  const matches = (pattern: RegExp, clues: string[]): Iterable<RegExpExecArray> =>
    clues.length === 0 || clues.some((clue) => lower.includes(clue)) ? matchesIn(text, pattern) : [];
  for (const [kind, pattern, ...clues] of SHAPES) {
    for (const { 0: whole, 1: kept = '', index } of matches(pattern, clues))
      add(kind, index + kept.length, whole.slice(kept.length));
  }
  for (const { 1: password = '', index } of matches(LOGIN_AT_HOST, ['@']))
    add('password in a URL', index - password.length, password);
  for (const { 1: header = '', 2: body = '', index } of matches(PRIVATE_KEY, ['private key'])) {
    for (const line of body.matchAll(KEY_LINE))
      add('private key', index + header.length + line.index, line[0]);
  }
  return spans;
}
