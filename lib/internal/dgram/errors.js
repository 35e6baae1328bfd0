import { codedError } from '../errors.js';
import { errorMessage, errorName } from '../system_errors.js';

const MESSAGES = {
  ERR_SOCKET_ALREADY_BOUND: 'Socket is already bound',
  ERR_SOCKET_DGRAM_IS_CONNECTED: 'Already connected',
  ERR_SOCKET_DGRAM_NOT_CONNECTED: 'Not connected',
  ERR_SOCKET_DGRAM_NOT_RUNNING: 'Not running',
};

/** @param {keyof typeof MESSAGES} code */
export function stateError(code) {
  return codedError(Error, code, MESSAGES[code]);
}

/** @param {string} ip */
export function blockedError(ip) {
  return codedError(Error, 'ERR_IP_BLOCKED', `IP(${ip}) is blocked by net.BlockList`);
}

/** @type {(errno: number, syscall: string) => Error} */
export function bufferSizeError(errno, syscall) {
  const info = { errno, code: errorName(errno), message: errorMessage(errno), syscall };
  const message = `Could not get or set buffer size: ${syscall} returned ${info.code} (${info.message})`;
  const error = codedError(Error, 'ERR_SOCKET_BUFFER_SIZE', message, { info, errno, syscall });
  return Object.defineProperty(error, 'name', {
    value: 'SystemError',
    writable: true,
    configurable: true,
  });
}
