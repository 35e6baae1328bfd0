// The source text of a call, for the message of `assert.ok`.

import * as native from 'native:runtime';

const RECEIVER = /(?:[\p{ID_Continue}$.]|\?(?=\.)|\[[^[\]]*\])*$/u;
const TOKEN = /(["'`])(?:\\.|(?!\1).)*\1|[();]/g;
const LONGEST_RECEIVER = 200;

/**
 * The call to `callee` that is under way, as far as its first line goes.
 * @param {Function} callee
 */
export function callText(callee) {
  const holder = new Error();
  const limit = Error.stackTraceLimit;
  Reflect.set(Error, 'stackTraceLimit', 1);
  Error.captureStackTrace(holder, callee);
  Reflect.set(Error, 'stackTraceLimit', limit);
  const position = native.errorPosition(holder);
  if (!position?.sourceLine) return undefined;

  const { sourceLine, startColumn } = position;
  const before = sourceLine.slice(Math.max(0, startColumn - LONGEST_RECEIVER), startColumn);
  let rest = sourceLine.slice(startColumn);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(TOKEN)) {
    if (token === '(') depth++;
    if ((token === ')' && --depth <= 0) || (token === ';' && depth === 0)) {
      rest = rest.slice(0, token === ')' ? index + 1 : index);
      break;
    }
  }
  const text = `${RECEIVER.exec(before)?.[0]}${rest}`;
  return text.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f]/g, (control) =>
    JSON.stringify(control).slice(1, -1),
  );
}
