export const OUT_OF_DATE = /expired|not.yet.valid/i;

/** How a connection failed, as the end of a sentence. */
export function connectionFailure(text: string): string {
  if (/refused/i.test(text)) return 'the connection was refused';
  if (/no route|unreach/i.test(text)) return 'there is no route to it';
  if (/reset|EOF|broken pipe|closed|lost/i.test(text)) return 'the connection was cut';
  return /time(?:d ?)?out|deadline/i.test(text) ? 'it timed out' : 'the connection failed';
}

/** Go says which end of the certificate's life the clock is past. Other runtimes may say only one of the two. */
export function certificateDates(text: string): { problem: string; fix: string } {
  const [, side, date = ''] = /current time \S+ is (after|before) (\d{4}-\d\d-\d\d)/.exec(text) ?? [];
  const [isExpired, isEarly] = [/expired/i, /not.yet.valid/i].map((words) => words.test(text));
  if (side ? side === 'after' : !isEarly)
    return {
      problem: date ? `expired on ${date}` : 'has expired',
      fix: 'Renew it, and restart that server if it does not reload its certificate.',
    };
  if (side ?? !isExpired)
    return {
      problem: date ? `is valid only from ${date}` : 'is not yet valid',
      fix: "Most likely the caller's clock is behind, or that of the machine that issued it was ahead. Check their time synchronisation.",
    };
  return {
    problem: 'has expired or is not yet valid',
    fix: 'Renew the certificate, or correct the clock if its dates are right.',
  };
}

/** What is wrong with a certificate, and its fix. That of an untrusted CA depends on who is calling. */
export function certificateProblem(text: string): { problem: string; fix: string } {
  if (OUT_OF_DATE.test(text)) return certificateDates(text);
  if (/valid for|SANs?\b|alternative|altname|not match|mismatch|Common Name/i.test(text)) {
    return {
      problem: 'is not valid for that name',
      fix: 'Use a name that the certificate lists, or reissue it with this one.',
    };
  }
  if (
    /unknown.{0,12}(?:authority|ca\b|issuer)|issuer|self.signed|PKIX|trust|verif|valid certif/i.test(text)
  ) {
    return { problem: 'comes from a CA that is not trusted', fix: '' };
  }
  return {
    problem: 'was not accepted, or the TLS handshake failed before that',
    fix: 'Make both sides agree on TLS: on or off, the port, and any client certificate.',
  };
}
