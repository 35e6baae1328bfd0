// Colours a regular expression. Each level of nesting moves one step along the palette.

const PALETTE = ['green', 'red', 'yellow', 'cyan', 'magenta'];

const TOKEN =
  /(?<reference>\\k<)(?<target>[^>]*)>|(?<property>\\[pP]\{)(?<name>[^}]*)\}|\{(?<bounds>\d+(?:,\d*)?)\}|\(\?<(?<group>[^=!>][^>]*)>|\((?<prefix>\?(?:<?[=!]|:))|\\(?:x\p{AHex}{2}|u\p{AHex}{4}|.)|./suy;
const CLASS_TOKEN = /(?<property>\\[pP]\{)(?<name>[^}]*)\}|\\.|./suy;

/** How far along the palette each operator is from its surroundings. */
const OPERATOR_STEPS = new Map(
  Object.entries({ '|': 4, '*': 4, '+': 4, '?': 4, '^': 4, $: 4, '.': 3 }),
);

/**
 * @param {string} literal Such as "/a+/g".
 * @param {(text: string, color: string) => string} paint
 */
export function highlight(literal, paint) {
  const start = literal.indexOf('/');
  const end = literal.lastIndexOf('/');
  const source = literal.slice(start + 1, end);
  let output = literal.slice(0, start);
  let level = 0;
  let isInClass = false;
  /** @type {(text: string, step: number) => void} */
  const put = (text, step) => {
    if (text !== '') output += paint(text, PALETTE[(level + step) % PALETTE.length]);
  };
  /** @type {(open: string, inner: string, close: string, step: number) => void} */
  const putEnclosed = (open, inner, close, step) => {
    put(open, step);
    put(inner, step + 1);
    put(close, step);
  };

  put('/', 0);
  for (let index = 0; index < source.length; ) {
    /** @type {RegExp} */
    const pattern = isInClass ? CLASS_TOKEN : TOKEN;
    pattern.lastIndex = index;
    const { 0: token, groups: parts = {} } = /** @type {RegExpExecArray} */ (pattern.exec(source));
    index += token.length;

    if (parts.property) {
      putEnclosed(parts.property, parts.name, '}', 1);
    } else if (parts.reference) {
      putEnclosed(parts.reference, parts.target, '>', 0);
    } else if (parts.bounds) {
      put('{', 1);
      for (const piece of parts.bounds.split(/(,)/)) put(piece, piece === ',' ? 2 : 3);
      put('}', 1);
    } else if (isInClass && token !== ']') {
      put(token, token === '-' && source[index] !== ']' ? 2 : 1);
    } else if (token[0] === '(' || token === '[') {
      isInClass = token === '[';
      put(token[0], 1);
      if (parts.group) putEnclosed('?<', parts.group, '>', 1);
      put(parts.prefix ?? '', 1);
      level++;
    } else if (isInClass || (token === ')' && level > 0)) {
      isInClass = false;
      level--;
      put(token, 1);
    } else {
      put(token, OPERATOR_STEPS.get(token) ?? 2);
    }
  }
  level = 0;
  put('/', 0);
  put(literal.slice(end + 1), 1);
  return output;
}
