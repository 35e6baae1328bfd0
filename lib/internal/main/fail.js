import { printError } from 'native:runtime';
import { process } from '../process/object.js';

/** Node's exit code for a command line that it cannot use. */
const INVALID_ARGUMENT = 9;

/**
 * Ends the program over a mistake on the command line.
 * @type {(message: string, exitCode?: number) => never}
 */
export function fail(message, exitCode = INVALID_ARGUMENT) {
  printError(`${process.argv0}: ${message}\n`);
  return /** @type {never} */ (process.exit(exitCode));
}
