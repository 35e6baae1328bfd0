// The errors of `cp` and `rm` that no system call reports.

import { codedError } from '../errors.js';
import { statuses } from '../system_errors.js';

/** For each code, its summary and the errno that it resembles. */
const KINDS = {
  ERR_FS_EISDIR: ['Path is a directory', 'EISDIR'],
  ERR_FS_CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR'],
  ERR_FS_CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR'],
  ERR_FS_CP_EEXIST: ['Target already exists', 'EEXIST'],
  ERR_FS_CP_EINVAL: ['Invalid src or dest', 'EINVAL'],
  ERR_FS_CP_FIFO_PIPE: ['Cannot copy a FIFO pipe', 'EINVAL'],
  ERR_FS_CP_SOCKET: ['Cannot copy a socket file', 'EINVAL'],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL'],
};

/**
 * @param {keyof typeof KINDS} code
 * @param {string} syscall
 * @param {string} message
 * @param {string} path
 */
export function fileError(code, syscall, message, path) {
  const [summary, name] = KINDS[code];
  const errno = -statuses[name];
  const info = { code: name, message, path, syscall, errno };
  const text = `${summary}: ${syscall} returned ${name} (${message}) ${path}`;
  const error = codedError(Error, code, text, { info, errno, syscall, path });
  return Object.defineProperty(error, 'name', {
    value: 'SystemError',
    writable: true,
    configurable: true,
  });
}
