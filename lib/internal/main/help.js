// --help, --version and the completion scripts.

import * as native from 'native:command_line';
import { isTerminal } from 'native:runtime';
import { process } from '../process/object.js';
import { fail } from './fail.js';

const STDOUT = 1;

export const HELP = `Usage: devir [flags] [FILE | -e CODE | -] [arguments]

Runs JavaScript or TypeScript. Without a program, starts the REPL.

  -e, --eval CODE       run CODE; -p, --print also prints its value
  -c, --check           check the syntax and run nothing
  -i, --interactive     start the REPL, also after -e or on a pipe
  -r, --require MODULE  load MODULE first; --import does so for ES modules
  --env-file FILE       read environment variables from FILE
  --watch               restart when a file of the program changes
  --run SCRIPT          run a script of package.json
  --test                run the tests
  --enable-source-maps  show original positions in stack traces
  --permission          deny all access that no --allow-* flag grants
  --cpu-prof            write a CPU profile on exit
  --trace-loop=FILE     record what the event loop does
  --warn-blocked[=MS]   report callbacks that block the event loop
  --why-alive[=SEC]     report what keeps the program running
  --completion SHELL    print completions for bash, zsh or fish
  -v, --version         print the version

NODE_OPTIONS holds further flags. --v8-options lists those of V8.
`;

/** Scripts compare what `node --version` prints, so they get that form. */
export function version() {
  if (!isTerminal(STDOUT)) return `${process.version}\n`;
  return `devir ${process.versions.devir} (follows Node ${process.version})\n`;
}

/** @type {Record<string, (flags: string[]) => string>} */
const SCRIPTS = {
  bash: (flags) => `_devir() {
  [[ $2 == -* ]] && mapfile -t COMPREPLY < <(compgen -W '${flags.join(' ')}' -- "$2")
}
complete -o default -o bashdefault -F _devir devir
`,
  zsh: (flags) => `#compdef devir
_devir() {
  if [[ $PREFIX == -* ]]; then compadd -- ${flags.join(' ')}; else _files; fi
}
compdef _devir devir
`,
  fish: (flags) => flags.map((flag) => `complete -c devir -l ${flag.slice(2)}\n`).join(''),
};

/** @param {string} shell */
export function completions(shell) {
  if (!Object.hasOwn(SCRIPTS, shell)) fail('--completion takes bash, zsh or fish');
  return SCRIPTS[shell](native.listFlags().map(([name]) => name));
}
