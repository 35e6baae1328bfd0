// How many colours the terminal shows, as far as the environment tells.

import { process } from '../process/object.js';
import { validateInteger } from '../validators.js';

/** @typedef {Record<string, string | undefined>} Environment */

// Bits for each character's colour.
const NONE = 1;
const BASIC = 4;
const PALETTE = 8;
const TRUE_COLOR = 24;

const FORCED = new Map([
  ['', BASIC],
  ['1', BASIC],
  ['true', BASIC],
  ['2', PALETTE],
  ['3', TRUE_COLOR],
]);
const CI_SERVICES = Object.entries({
  APPVEYOR: PALETTE,
  BUILDKITE: PALETTE,
  CIRCLECI: TRUE_COLOR,
  DRONE: PALETTE,
  GITEA_ACTIONS: TRUE_COLOR,
  GITHUB_ACTIONS: TRUE_COLOR,
  GITLAB_CI: PALETTE,
  TRAVIS: PALETTE,
});
const TRUE_COLOR_TERMINAL = /truecolor|^(mosh|terminator|xterm-kitty|rxvt-unicode-24bit)$/;
const BASIC_TERMINAL =
  /ansi|color|linux|direct|^(con\d*x\d|rxvt|screen|xterm|vt100|vt220)|^(eterm|cons25|console|cygwin|dtterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/;

/** @param {Environment} env */
function depthOfProgram({ TERM_PROGRAM, TERM_PROGRAM_VERSION }) {
  if (TERM_PROGRAM === 'iTerm.app') {
    return Number.parseInt(TERM_PROGRAM_VERSION ?? '', 10) >= 3 ? TRUE_COLOR : PALETTE;
  }
  if (TERM_PROGRAM === 'HyperTerm' || TERM_PROGRAM === 'MacTerm') return TRUE_COLOR;
  return TERM_PROGRAM === 'Apple_Terminal' ? PALETTE : undefined;
}

/** @param {Environment} env */
function depthOfTerminal({ TERM = '', COLORTERM }) {
  const name = TERM.toLowerCase();
  if (COLORTERM === 'truecolor' || COLORTERM === '24bit') return TRUE_COLOR;
  if (TRUE_COLOR_TERMINAL.test(name)) return TRUE_COLOR;
  if (name.startsWith('xterm-256')) return PALETTE;
  return COLORTERM || BASIC_TERMINAL.test(name) ? BASIC : NONE;
}

/** @param {Environment} [env] */
export function getColorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) return FORCED.get(env.FORCE_COLOR) ?? NONE;
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || env.TERM === 'dumb') return NONE;
  if (env.TMUX) return TRUE_COLOR;
  if ('TF_BUILD' in env && 'AGENT_NAME' in env) return BASIC;
  if ('CI' in env) {
    const service = CI_SERVICES.find(([name]) => name in env);
    return service?.[1] ?? (env.CI_NAME === 'codeship' ? PALETTE : NONE);
  }
  if (env.TEAMCITY_VERSION !== undefined) {
    return Number.parseFloat(env.TEAMCITY_VERSION) >= 9.1 ? BASIC : NONE;
  }
  return depthOfProgram(env) ?? depthOfTerminal(env);
}

/**
 * @param {any} [count]
 * @param {Environment} [env]
 */
export function hasColors(count, env) {
  if (env === undefined && (count === undefined || (typeof count === 'object' && count !== null))) {
    [count, env] = [16, count];
  }
  validateInteger(count, 'count', 2);
  return count <= 2 ** getColorDepth(env);
}
