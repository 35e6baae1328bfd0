import path from '../../path.js';

/**
 * A folder and all that contain it, the nearest first.
 * @type {(folder: string) => string[]}
 */
export function foldersUpFrom(folder) {
  return folder === '/' ? [folder] : [folder, ...foldersUpFrom(path.dirname(folder))];
}
