// Runs devir on a pseudo-terminal, and reads the screen as tmux draws it.

import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { makeFolder, unlessInstalled } from './program.js';

export const needsTerminal = { skip: unlessInstalled('tmux'), timeout: 60_000 };

const KEYS = {
  Enter: '\r',
  Tab: '\t',
  Backspace: '\x7f',
  Up: '\x1b[A',
  Down: '\x1b[B',
  Right: '\x1b[C',
  Left: '\x1b[D',
};

const bytesOfKey = (name) => {
  if (name.startsWith('C-')) return String.fromCharCode(name.charCodeAt(2) & 31);
  return name.startsWith('M-') ? `\x1b${KEYS[name.slice(2)] ?? name.slice(2)}` : KEYS[name];
};

class Terminal extends EventEmitter {
  #answers = [];
  #changes = 0;
  #tmux;

  constructor(tmux) {
    super();
    this.#tmux = tmux;
    let answer = null;
    // In control mode tmux reports all output, and frames the answer to each command.
    createInterface({ input: tmux.stdout }).on('line', (line) => {
      if (/^%begin \d+ \d+ 1$/.test(line)) answer = [];
      else if (answer && /^%(end|error) \d+ \d+ 1$/.test(line)) {
        this.#answers.shift()(answer.join('\n'));
        answer = null;
      } else if (answer) answer.push(line);
      else this.emit('change', this.#changes++);
    });
  }

  command(text) {
    this.#tmux.stdin.write(`${text}\n`);
    return new Promise((resolve) => this.#answers.push(resolve));
  }

  async hangUp() {
    if (this.#tmux.exitCode !== null) return;
    this.command('kill-server');
    await once(this.#tmux, 'close');
  }

  type(text) {
    return this.command(`send-keys -H ${Buffer.from(text).toString('hex').replace(/../g, '$& ')}`);
  }

  press(...names) {
    return this.type(names.map(bytesOfKey).join(''));
  }

  async paste(text) {
    await this.command(`load-buffer ${join(makeFolder({ text }), 'text')}`);
    await this.command('paste-buffer -p');
  }

  /** Enters a line, and waits for the screen to end as `expected` does. */
  async enter(line, expected) {
    await this.type(`${line}\r`);
    return this.shows(expected);
  }

  /** Waits until the screen ends in a text, or matches a pattern, and returns all of it. */
  async shows(expected, { colors = false } = {}) {
    while (true) {
      const seen = this.#changes;
      this.screen = (await this.command(`capture-pane -p ${colors ? '-e' : ''}`)).trimEnd();
      const isText = typeof expected === 'string';
      if (isText ? this.screen.endsWith(expected) : expected.test(this.screen)) return this.screen;
      if (seen === this.#changes) await once(this, 'change');
    }
  }

  /** Waits until the cursor is at a column. */
  async hasCursorAt(column) {
    for (let seen = this.#changes; ; seen = this.#changes) {
      if ((await this.command("display-message -p '#{cursor_x}'")) === `${column}`) return;
      if (seen === this.#changes) await once(this, 'change');
    }
  }
}

/** Starts the REPL in a folder that is also its home. When it ends, `after` runs in its shell. */
export async function openRepl(t, { home = makeFolder(), env = {}, after = 'true' } = {}) {
  const socket = join(makeFolder(), 'tmux');
  const script = `"$DEVIR"; echo "exit $?"; ${after}; exec cat`;
  const session = ['new-session', '-x', '60', '-y', '20', '/bin/sh', '-c', script];
  const tmux = spawn('tmux', ['-u', '-C', '-f', '/dev/null', '-S', socket, ...session], {
    cwd: home,
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: home, DEVIR: process.execPath, ...env },
  });
  const terminal = new Terminal(tmux);
  t.after(async () => {
    if (t.signal.aborted && !t.passed) t.diagnostic(`The screen was:\n${terminal.screen}`);
    await terminal.hangUp();
  });
  await terminal.shows('\n>');
  return terminal;
}
