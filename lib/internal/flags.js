// The instance's command-line flags, by their long names in src/runtime/flag_table.cc.

/** @type {[name: string, value: string][]} */
let given = [];

/** @param {[name: string, value: string][]} values */
export function setFlags(values) {
  given = values;
}

/**
 * The last value of a flag, or undefined if it was not given.
 * @param {string} name
 */
export function flagValue(name) {
  return given.findLast((flag) => flag[0] === name)?.[1];
}

/**
 * Every value of a flag that can be repeated.
 * @param {string} name
 */
export function flagValues(name) {
  return given.filter((flag) => flag[0] === name).map((flag) => flag[1]);
}

/**
 * Whether a flag without a value is on: `--NAME` turns it on and `--no-NAME` off.
 * @param {string} name
 * @param {boolean} [byDefault]
 */
export function isFlagOn(name, byDefault = false) {
  const value = flagValue(name);
  return value === undefined ? byDefault : value !== 'false';
}
