const OUTAGE_CODES = [
  '08', // The connection failed.
  '25006', // The database is read-only, as a standby is after a failover.
  '25P03', // The server ended an idle transaction,
  '25P04', // or a long one.
  '28', // The credentials were refused,
  '42501', // or the role's rights were taken away, as they are when credentials are rotated.
  '40', // A deadlock, or a conflict with recovery.
  '53', // No disk, memory or connections are left.
  '55P03', // A team's lock timeout ended a read.
  '57', // The server is starting or stopping, or cancelled the query.
  '58', // An I/O error.
];

/** Whether a query's error is an answer that says "not now", and not that the query is wrong. */
export function isRefusalForNow(error: unknown): boolean {
  // Not `instanceof`: a team's pool may come from another copy of pg.
  if (!(error instanceof Error && 'severity' in error)) return false;
  const { severity, code = '', routine } = error as { severity: string; code?: string; routine?: string };
  // PostgreSQL names the routine that raised an error. A pooler does not, and each has codes of its own.
  if (!routine || severity === 'FATAL' || severity === 'PANIC') return true;
  // From PostgreSQL itself, this is a malformed query, such as one with too many parameters.
  if (code === '08P01') return false;
  return OUTAGE_CODES.some((prefix) => code.startsWith(prefix));
}

/** Any other failure to connect may pass: DNS, TLS, a password, or whatever a team's function for one throws. */
export function isPoolEnded(error: unknown): boolean {
  return error instanceof Error && error.message.startsWith('Cannot use a pool after calling end');
}

/** What to add to an error from a first connection, where it is about TLS. */
export function tlsRemedy(error: unknown): string {
  if (!(error instanceof Error)) return '';
  if (/no encryption|SSL off|(SSL|TLS).* required/.test(error.message)) {
    return '. If the server wants TLS, add sslmode=verify-full to the URL.';
  }
  const isUntrusted = 'code' in error && /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(String(error.code));
  return isUntrusted ? ". Name the authority of the server's certificate in the URL, as sslrootcert=/path/ca.pem." : '';
}
