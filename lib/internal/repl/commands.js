// The commands that start with a dot.

import defer * as loop from '../../devir/loop.js';
import defer * as fs from '../../fs.js';
import defer * as reloading from './reload.js';

/** @import { Session } from './session.js' */

const KEYS = `
Tab completes, Right takes the dim suggestion, Ctrl+R searches the history, Alt+Enter adds a line.
Press Ctrl+C to abort current expression, Ctrl+D to exit the REPL
`;

/**
 * Runs a command that takes a file, and reports what goes wrong.
 * @type {(repl: any, file: string, verb: string, action: () => void) => void}
 */
function withFile(repl, file, verb, action) {
  try {
    if (file === '') throw new Error('the command needs a file name');
    return action();
  } catch (/** @type {any} */ error) {
    repl.output.write(`Failed to ${verb}: ${file} (${error.message})\n`);
  }
  repl.displayPrompt();
}

/** @type {(repl: any, session: Session) => void} */
export function defineCommands(repl, session) {
  /** @type {(name: string, help: string, action: (argument: string) => void) => void} */
  const define = (name, help, action) => repl.defineCommand(name, { help, action });

  define('break', 'Drop the input that is unfinished', () => {
    repl.clearBufferedCommand();
    repl.displayPrompt();
  });

  define('clear', 'Drop the input that is unfinished, and forget all variables', () => {
    repl.clearBufferedCommand();
    repl.output.write('Clearing context...\n');
    repl.resetContext();
    repl.displayPrompt();
  });

  define('exit', 'Exit the REPL', () => repl.close());

  define('help', 'Print this help', () => {
    const names = Object.keys(repl.commands).sort();
    const width = Math.max(...names.map((name) => name.length)) + 3;
    const rows = names.map((name) =>
      `.${name.padEnd(width)}${repl.commands[name].help ?? ''}`.trimEnd(),
    );
    repl.output.write(`${rows.join('\n')}\n${KEYS}`);
    repl.displayPrompt();
  });

  define('save', 'Save the inputs of this session to a file', (file) =>
    withFile(repl, file, 'save', () => {
      fs.default.writeFileSync(file, repl.lines.join('\n'));
      repl.output.write(`Session saved to: ${file}\n`);
      repl.displayPrompt();
    }),
  );

  define('load', 'Run a file as if it were typed', (file) =>
    withFile(repl, file, 'load', () => {
      const text = `${fs.default.readFileSync(file, 'utf8')}`;
      session.evaluateWhole(text.replace(/^\uFEFF?(#!.*)?/, '').replaceAll('\r\n', '\n'));
    }),
  );

  define('reload', 'Import a module and its local imports afresh', (file) =>
    withFile(repl, file, 'reload', () => session.show(reloading.reload(file, repl.context))),
  );

  define('loop', 'Show what the event loop has done and what it waits for', () => {
    const { stats, handles } = loop.default;
    repl.output.write(`${repl.writer({ stats: stats(), handles: handles() })}\n`);
    repl.displayPrompt();
  });

  if (!repl.terminal) return;
  define('editor', 'Write several lines; Ctrl+D runs them', () => {
    repl.editorMode = true;
    repl.output.write('// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n');
    repl.displayPrompt();
  });
}
