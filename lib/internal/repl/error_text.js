import { stripVTControlCharacters } from '../util/terminal_text.js';

const FRAME = /^\s+at /;
const MACHINERY = /node:internal\/(repl|vm)\//;
const TOP_LEVEL = /^\s+at (async )?REPL\d+:/;
/** `inspect` puts an error that has no frames in brackets. */
const WITHOUT_FRAMES = /^\[(?! )(.*Error\b.*)\]$/s;
/** A syntax error starts with its file, its line and a caret. */
const EXCERPT = /^.*:\d+\n.*\n[ \t]*\^*\n\n/;
const WIDEST_HEADING = 72;

/**
 * Drops the frames from the input's own top level down: they are the same for every error.
 * @param {string[]} lines
 */
function withoutOuterFrames(lines) {
  const plain = lines.map(stripVTControlCharacters);
  const first = plain.findIndex((line) => FRAME.test(line));
  if (first === -1) return lines;
  const past = plain.findIndex((line, index) => index > first && !FRAME.test(line));
  const frames = plain.slice(first, past === -1 ? undefined : past);

  const machinery = frames.findIndex((line) => MACHINERY.test(line));
  let kept = machinery === -1 ? frames.length : machinery;
  if (machinery !== -1 && TOP_LEVEL.test(frames[kept - 1])) kept--;
  while (kept > 0 && frames[kept - 1].includes('node:internal/')) kept--;
  if (kept === frames.length) return lines;
  const head = lines.slice(0, first + kept);
  if (frames.at(-1)?.endsWith(' {')) head[head.length - 1] += ' {';
  return [...head, ...lines.slice(first + frames.length)];
}

/**
 * @param {string} shown A thrown value as the writer shows it.
 * @returns {string} The lines that report it.
 */
export function uncaughtText(shown) {
  const text = shown.replace(WITHOUT_FRAMES, '$1');
  const [excerpt = ''] = EXCERPT.exec(text) ?? [];
  const lines = withoutOuterFrames(text.slice(excerpt.length).split('\n'));
  const separator = stripVTControlCharacters(lines[0]).length > WIDEST_HEADING ? ':\n' : ' ';
  return `${excerpt.replace(/^REPL\d+:\d+\n/, '')}Uncaught${separator}${lines.join('\n')}\n`;
}
