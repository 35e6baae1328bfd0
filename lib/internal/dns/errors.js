import { errorName, statuses } from '../system_errors.js';

/** In the order of the statuses of c-ares, which start at 1. */
const NAMES = [
  'NODATA',
  'FORMERR',
  'SERVFAIL',
  'NOTFOUND',
  'NOTIMP',
  'REFUSED',
  'BADQUERY',
  'BADNAME',
  'BADFAMILY',
  'BADRESP',
  'CONNREFUSED',
  'TIMEOUT',
  'EOF',
  'FILE',
  'NOMEM',
  'DESTRUCTION',
  'BADSTR',
  'BADFLAGS',
  'NONAME',
  'BADHINTS',
  'NOTINITIALIZED',
  'LOADIPHLPAPI',
  'ADDRGETNETWORKPARAMS',
  'CANCELLED',
];

export const codes = Object.fromEntries(
  NAMES.map((name) => [name, name === 'EOF' ? name : `E${name}`]),
);

/** @type {(errno: number | undefined, code: string, syscall: string, hostname: string) => Error} */
function dnsError(errno, code, syscall, hostname) {
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  return Object.assign(error, { errno, code, syscall }, hostname ? { hostname } : undefined);
}

/** @type {(status: number, syscall: string, hostname: string) => Error} */
export function lookupError(status, syscall, hostname) {
  const code = status === statuses.EAI_NONAME ? codes.NOTFOUND : errorName(status);
  return dnsError(status, code, syscall, hostname);
}

/** @type {(status: number, syscall: string, hostname: string) => Error} */
export function queryError(status, syscall, hostname) {
  // The one later status that a query can end with says that there is no server.
  return dnsError(undefined, codes[NAMES[status - 1]] ?? 'ENOSERVER', syscall, hostname);
}
