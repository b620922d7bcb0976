import { matchesIn } from '../../evidence/patterns.js';
import { shortlister, withClues } from '../signatures/clues.js';
import { ANSWERS } from './signatures/answers.js';
import { BROKER_CODES } from './signatures/broker-codes.js';
import { CLOUD, CLOUD_CODES } from './signatures/cloud.js';
import { DATABASE_CODES } from './signatures/database-codes.js';
import { EXCEPTION_TYPES } from './signatures/exception-types.js';
import { KUBE_API } from './signatures/kube-api.js';
import { NETWORK_ERRORS } from './signatures/network.js';
import { PROTOCOL_CODES } from './signatures/protocol-codes.js';
import { RESOURCES } from './signatures/resources.js';
import type { AppSignature, ErrorKind, Vocabulary } from './signatures/rows.js';
import { SETTINGS } from './signatures/settings.js';
import { STORED_DATA } from './signatures/stored-data.js';
import { SYSTEM_CODES, SYSTEM_MESSAGES } from './signatures/system-codes.js';

/** A signature that occurs in a line. */
export interface Hit {
  kind: ErrorKind;
  signature: AppSignature;
  /** The words that matched, and where they end. */
  words: string;
  end: number;
}

type Row = Pick<Hit, 'kind' | 'signature'>;

/** In characters before its `*`, as in `ERR_OSSL_*`. */
const LONGEST_CLASS = 12;

const TABLES = [SYSTEM_MESSAGES, NETWORK_ERRORS, ANSWERS, KUBE_API, CLOUD, RESOURCES, SETTINGS, STORED_DATA];
export const VOCABULARIES = [
  ...SYSTEM_CODES,
  ...PROTOCOL_CODES,
  ...DATABASE_CODES,
  ...BROKER_CODES,
  ...CLOUD_CODES,
  ...EXCEPTION_TYPES,
];
export const APP_SIGNATURES = TABLES.flatMap((table) => byKind(table)).flatMap(([kind, rows]) =>
  rows.map((signature) => ({ kind, signature, pattern: withClues(signature.pattern) })),
);
const signaturesFor = shortlister(APP_SIGNATURES, ({ pattern }) => pattern.clues());
const LOOKUPS = [...new Set(VOCABULARIES.map(({ pattern }) => pattern))].map(lookupOf);

export function findSignatures(text: string): Hit[] {
  const hits = LOOKUPS.flatMap((lookup) => lookup(text));
  for (const { kind, signature, pattern } of signaturesFor(text)) {
    const match = pattern.exec(text);
    if (match) hits.push({ kind, signature, words: match[0], end: match.index + match[0].length });
  }
  return hits;
}

/** Vocabularies that share a pattern are searched in one pass. */
function lookupOf(pattern: RegExp): (text: string) => Hit[] {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  let rows: Map<string, Row> | undefined;
  return (text) =>
    [...matchesIn(text, everywhere)].flatMap((match) => {
      rows ??= new Map(VOCABULARIES.filter((one) => one.pattern === pattern).flatMap(rowsOf));
      const row = rowFor(match.slice(1).find(Boolean)?.toUpperCase() ?? '', rows);
      return row ? [{ ...row, words: match[0].trim(), end: match.index + match[0].length }] : [];
    });
}

/** The code's own row, or else that of its narrowest class. */
function rowFor(code: string, rows: Map<string, Row>): Row | undefined {
  let row = rows.get(code);
  for (let length = LONGEST_CLASS; !row && length >= 0; length--) row = rows.get(`${code.slice(0, length)}*`);
  return row;
}

function rowsOf({ source, pattern, example, codes, rest = {}, isGeneric }: Vocabulary): [string, Row][] {
  const named: AppSignature = { source, pattern, example, strength: isGeneric ? 'generic' : 'exact' };
  const unnamed: AppSignature = { ...named, strength: 'generic', isWrapper: true, isLastResort: true };
  const listed = (table: Vocabulary['codes'], signature: AppSignature): [string, Row][] =>
    byKind(table).flatMap(([kind, list]) => {
      const row = { kind, signature };
      return list.split(/\s+/).map((code): [string, Row] => [code.toUpperCase(), row]);
    });
  return [...listed(rest, unnamed), ...listed(codes, named)];
}

function byKind<T>(table: Partial<Record<ErrorKind, T>>): [ErrorKind, T][] {
  return Object.entries(table) as [ErrorKind, T][];
}
