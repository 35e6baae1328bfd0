import * as native from 'native:credentials';
import { codedError, invalidArgType } from '../errors.js';
import { validateArray, validateUint32 } from '../validators.js';

/** @typedef {number | string} Id A number or a name. */

/** @type {(id: unknown, name: string) => void} */
function validateId(id, name) {
  if (typeof id === 'number') validateUint32(id, name);
  else if (typeof id !== 'string') throw invalidArgType(name, ['number', 'string'], id);
}

/** @type {(kind: string, id: Id) => never} */
function throwUnknown(kind, id) {
  throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${id}`);
}

/** @param {Id} id */
function toUserId(id) {
  validateId(id, 'id');
  return typeof id === 'number' ? id : (native.userId(id) ?? throwUnknown('User', id));
}

/** @type {(id: Id, name: string) => number} */
function toGroupId(id, name) {
  validateId(id, name);
  return typeof id === 'number' ? id : (native.groupId(id) ?? throwUnknown('Group', id));
}

export const getuid = () => native.ids()[0];
export const geteuid = () => native.ids()[1];
export const getgid = () => native.ids()[2];
export const getegid = () => native.ids()[3];
export const getgroups = () => native.groups();

/** @param {Id} id */
export const setuid = (id) => native.setUser(toUserId(id), false);

/** @param {Id} id */
export const seteuid = (id) => native.setUser(toUserId(id), true);

/** @param {Id} id */
export const setgid = (id) => native.setGroup(toGroupId(id, 'id'), false);

/** @param {Id} id */
export const setegid = (id) => native.setGroup(toGroupId(id, 'id'), true);

/** @param {Id[]} groups */
export function setgroups(groups) {
  validateArray(groups, 'groups');
  native.setGroups(groups.map((id, index) => toGroupId(id, `groups[${index}]`)));
}

/** @type {(user: Id, extraGroup: Id) => void} */
export function initgroups(user, extraGroup) {
  validateId(user, 'user');
  const group = toGroupId(extraGroup, 'extraGroup');
  const name = typeof user === 'string' ? user : native.userName(user);
  native.initGroups(name ?? throwUnknown('User', user), group);
}
