// node:fs/promises

import { methodNotImplemented } from '../internal/errors.js';
import { constants } from '../internal/fs/constants.js';
import defer * as fileHandle from '../internal/fs/file_handle.js';
import { promiseForm } from '../internal/fs/forms.js';
import defer * as glob from '../internal/fs/glob.js';
import { descriptorOperations, pathOperations } from '../internal/fs/operations.js';
import defer * as temporaryFolder from '../internal/fs/temporary_folder.js';
import defer * as watch from '../internal/fs/watch_iterator.js';
import defer * as chunks from '../internal/fs/write_chunks.js';

/** @typedef {import('../internal/fs/forms.js').Operation} Operation */

/** @param {any} file */
const isHandle = (file) => typeof file?.fd === 'number' && file instanceof fileHandle.FileHandle;

/** @type {(name: 'writeFile' | 'appendFile', usualFlag: string) => Operation} */
const writeOperation = (name, usualFlag) => (io, done, file, data, options) => {
  if (isHandle(file)) return file.writeFile(data, options);
  if (typeof data !== 'string' && !ArrayBuffer.isView(data) && chunks.isIterable(data)) {
    return chunks.writeChunksToPath(file, data, options, usualFlag);
  }
  return pathOperations[name](io, done, file, data, options);
};

/** @type {Record<string, Operation>} */
const operations = {
  ...pathOperations,
  readFile: (io, done, file, options) =>
    isHandle(file) ? file.readFile(options) : pathOperations.readFile(io, done, file, options),
  writeFile: writeOperation('writeFile', 'w'),
  appendFile: writeOperation('appendFile', 'a'),
  open: async (io, done, path, flags, mode) =>
    new fileHandle.FileHandle(await descriptorOperations.open(io, done, path, flags, mode)),
  mkdtempDisposable: (_io, _done, prefix, options) => temporaryFolder.make(prefix, options),
  lchmod: (_io, _done, _path, _mode) => Promise.reject(methodNotImplemented('lchmod()')),
};

/** @type {Record<string, any>} */
const promises = {
  glob: (/** @type {unknown} */ pattern, /** @type {unknown} */ options) =>
    glob.iterate(pattern, options),
  watch: (/** @type {unknown} */ path, /** @type {unknown} */ options) =>
    watch.iterate(path, options),
  constants,
};
for (const [name, operation] of Object.entries(operations))
  promises[name] = promiseForm(name, operation);

export default promises;
