// `inspect.colors` and `inspect.styles`, which programs may change.

import defer * as regExpColors from './regexp_colors.js';

/** @type {Record<string, [open: number, close: number]>} */
export const colors = Object.assign(Object.create(null), {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
});

const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];
for (const [offset, hue] of HUES.entries()) {
  const bright = hue === 'black' ? 'gray' : `${hue}Bright`;
  /** @param {string} name */
  const background = (name) => `bg${name[0].toUpperCase()}${name.slice(1)}`;
  colors[hue] = [30 + offset, 39];
  colors[background(hue)] = [40 + offset, 49];
  colors[bright] = [90 + offset, 39];
  colors[background(bright)] = [100 + offset, 49];
}

const ALIASES = {
  gray: ['grey', 'blackBright'],
  bgGray: ['bgGrey', 'bgBlackBright'],
  dim: ['faint'],
  strikethrough: ['crossedout', 'strikeThrough', 'crossedOut'],
  hidden: ['conceal'],
  inverse: ['swapColors', 'swapcolors'],
  doubleunderline: ['doubleUnderline'],
};
for (const [name, aliases] of Object.entries(ALIASES)) {
  for (const alias of aliases) {
    Object.defineProperty(colors, alias, {
      configurable: true,
      get: () => colors[name],
      set(codes) {
        colors[name] = codes;
      },
    });
  }
}

/** @type {Record<string, string | ((text: string) => string)>} */
export const styles = Object.assign(Object.create(null), {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: (/** @type {string} */ text) => regExpColors.highlight(text, paint),
  module: 'underline',
});

/** @type {(text: string, color: string) => string} */
export function paint(text, color) {
  const codes = colors[color];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}
