// Which key does what. `C-` is Ctrl, `M-` is Meta (Alt) and `S-` is Shift.

import * as text from './text.js';

/** @import { LineEditor } from './line_editor.js' */
/** @import { Key } from './keys.js' */
/** @typedef {(editor: LineEditor) => void} Command */

/** @type {(motion: text.Motion) => Command} */
const move = (motion) => (editor) => editor.moveTo(editor.reach(motion));
/** @type {(motion: text.Motion) => Command} */
const erase = (motion) => (editor) => editor.replaceUpTo(editor.reach(motion), '');
/** @type {(motion: text.Motion) => Command} */
const kill = (motion) => (editor) => editor.kill(editor.reach(motion));

/** @type {(change: (word: string) => string) => Command} */
const changeWord = (change) => (editor) => {
  const end = editor.reach(text.wordRight);
  editor.replaceUpTo(end, change(editor.rl.line.slice(editor.rl.cursor, end)));
};

/** @type {Command} */
function transpose(editor) {
  const { line, cursor } = editor.rl;
  const middle = cursor === text.lineEnd(line, cursor) ? text.characterLeft(line, cursor) : cursor;
  const [start, end] = [text.characterLeft(line, middle), text.characterRight(line, middle)];
  editor.replace(start, end, line.slice(middle, end) + line.slice(start, middle));
}

/** @type {[keys: string, command: Command][]} */
const BINDINGS = [
  ['left C-b', move(text.characterLeft)],
  ['right C-f', move(text.characterRight)],
  ['C-left M-left M-b', move(text.wordLeft)],
  ['C-right M-right M-f', move(text.wordRight)],
  ['home C-a', move(text.lineStart)],
  ['end C-e', move(text.lineEnd)],
  ['backspace C-h', erase(text.characterLeft)],
  ['delete', erase(text.characterRight)],
  ['C-w C-backspace M-backspace', kill(text.wordLeft)],
  ['M-d C-delete M-delete', kill(text.wordRight)],
  ['C-u C-S-backspace', kill(text.lineStart)],
  ['C-k C-S-delete', kill(text.lineEnd)],
  ['C-t', transpose],
  ['M-u', changeWord((word) => word.toLocaleUpperCase())],
  ['M-l', changeWord((word) => word.toLocaleLowerCase())],
  [
    'M-c',
    changeWord((word) =>
      word.toLocaleLowerCase().replace(/\p{L}/u, (first) => first.toLocaleUpperCase()),
    ),
  ],
  ['C-y', (editor) => editor.yank()],
  ['M-y', (editor) => editor.yankOlder()],
  ['\x1f', (editor) => editor.undo()],
  ['\x1e', (editor) => editor.redo()],
  ['up C-p', (editor) => editor.browse(1)],
  ['down C-n', (editor) => editor.browse(-1)],
  ['return enter', (editor) => editor.enter()],
  ['tab', (editor) => editor.tab()],
  ['C-c', (editor) => editor.interrupt()],
  [
    'C-d',
    (editor) => (editor.rl.line === '' ? editor.endInput() : erase(text.characterRight)(editor)),
  ],
  ['C-l', (editor) => editor.clearScreen()],
  ['C-z', (editor) => editor.suspend()],
];

const commands = new Map(
  BINDINGS.flatMap(([keys, command]) => keys.split(' ').map((key) => [key, command])),
);

/**
 * A key as the bindings spell it.
 * @param {Key} key
 */
export function chordOf({ name, sequence, ctrl, meta, shift }) {
  return `${ctrl ? 'C-' : ''}${meta ? 'M-' : ''}${ctrl && shift ? 'S-' : ''}${name ?? sequence ?? ''}`;
}

/** @param {string} chord */
export const commandFor = (chord) => commands.get(chord);
