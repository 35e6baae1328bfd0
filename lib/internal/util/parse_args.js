// `util.parseArgs`: splits arguments into tokens, checks them, and collects their values.

import { codedError, invalidArgType, invalidArgValue } from '../errors.js';
import { flagValue } from '../flags.js';
import { process } from '../process/object.js';
import { validateArray, validateBoolean, validateObject, validateString } from '../validators.js';

/** @typedef {{ type: 'string' | 'boolean', short?: string, multiple?: boolean, default?: unknown }} Option */
/** @typedef {Map<string, Option>} Options */
/** @typedef {{ kind: string, index: number, name?: any, rawName?: any, value?: string, inlineValue?: boolean }} Token */

/** @type {(object: any, key: string) => any} Inherited properties are no part of a configuration. */
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

/** @type {(kind: string, message: string) => Error} */
const usageError = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

/** @type {(name: string, given: unknown) => Option} */
function toOption(name, given) {
  const path = `options.${name}`;
  validateObject(given, path);
  const [type, short, multiple, fallback] = ['type', 'short', 'multiple', 'default'].map((key) =>
    own(given, key),
  );
  if (type !== 'string' && type !== 'boolean')
    throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  if (Object.hasOwn(given, 'short')) {
    validateString(short, `${path}.short`);
    if (short.length !== 1)
      throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  }
  if (Object.hasOwn(given, 'multiple')) validateBoolean(multiple, `${path}.multiple`);
  if (fallback !== undefined) {
    if (multiple) validateArray(fallback, `${path}.default`);
    for (const [index, value] of (multiple ? fallback : [fallback]).entries()) {
      if (typeof value !== type)
        throw invalidArgType(`${path}.default${multiple ? `[${index}]` : ''}`, type, value);
    }
  }
  return { type, short, multiple, default: fallback };
}

/** @type {(args: string[], options: Options) => Token[]} */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let next = 0;

  /** @type {(name: string, rawName: string, index: number, inline: string | undefined) => void} */
  function addOption(name, rawName, index, inline) {
    const takesNext =
      inline === undefined && options.get(name)?.type === 'string' && (args[next] ?? null) !== null;
    const value = takesNext ? args[next++] : inline;
    tokens.push({
      kind: 'option',
      name,
      rawName,
      index,
      value,
      inlineValue: value === undefined ? undefined : !takesNext,
    });
  }

  /** @type {(group: string, index: number) => void} */
  function addShortOptions(group, index) {
    for (let at = 1; at < group.length; at++) {
      const name = options.keys().find((key) => options.get(key)?.short === group[at]) ?? group[at];
      const inline = (options.get(name)?.type === 'string' && group.slice(at + 1)) || undefined;
      addOption(name, `-${group[at]}`, index, inline);
      if (inline !== undefined) return;
    }
  }

  let isTerminated = false;
  while (next < args.length) {
    const index = next++;
    const argument = args[index];
    if (isTerminated || !looksLikeOption(argument)) {
      tokens.push({ kind: 'positional', index, value: argument });
    } else if (argument === '--') {
      isTerminated = true;
      tokens.push({ kind: 'option-terminator', index });
    } else if (argument.startsWith('--')) {
      const equals = argument.indexOf('=', 3);
      const rawName = equals < 0 ? argument : argument.slice(0, equals);
      addOption(
        rawName.slice(2),
        rawName,
        index,
        equals < 0 ? undefined : argument.slice(equals + 1),
      );
    } else {
      addShortOptions(argument, index);
    }
  }
  return tokens;
}

/** @param {unknown} argument */
const looksLikeOption = (argument) =>
  typeof argument === 'string' && argument.length > 1 && argument[0] === '-';

/** @type {(token: Token, option: Option | undefined, allowPositionals: boolean) => void} */
function checkUsage({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (option === undefined) {
    const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw usageError(
      'UNKNOWN_OPTION',
      `Unknown option '${rawName}'${allowPositionals ? advice : ''}`,
    );
  }
  const spelling = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'boolean' && value !== undefined) {
    throw usageError('INVALID_OPTION_VALUE', `Option '${spelling}' does not take an argument`);
  }
  if (option.type === 'string' && typeof value !== 'string') {
    throw usageError('INVALID_OPTION_VALUE', `Option '${spelling} <value>' argument missing`);
  }
  if (!inlineValue && looksLikeOption(value)) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    const message = `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\nTo specify an option argument starting with a dash use ${example}.`;
    throw usageError('INVALID_OPTION_VALUE', message);
  }
}

/** @param {Record<string, unknown>} [config] */
export function parseArgs(config = {}) {
  /** @type {(key: string, fallback: boolean) => boolean} */
  function setting(key, fallback) {
    const value = own(config, key) ?? fallback;
    validateBoolean(value, key);
    return value;
  }
  const args = own(config, 'args') ?? process.argv.slice(flagValue('--eval') === undefined ? 2 : 1);
  validateArray(args, 'args');
  const isStrict = setting('strict', true);
  const allowPositionals = setting('allowPositionals', !isStrict);
  const [wantsTokens, allowNegative] = [setting('tokens', false), setting('allowNegative', false)];
  const declared = own(config, 'options') ?? {};
  validateObject(declared, 'options');
  const options = new Map(
    Object.entries(declared).map(([name, given]) => [name, toOption(name, given)]),
  );

  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw usageError('UNEXPECTED_POSITIONAL', message);
      positionals.push(token.value);
    }
    if (token.kind !== 'option') continue;
    const isNegated = allowNegative && token.name.startsWith('no-') && token.value === undefined;
    const name = isNegated ? token.name.slice(3) : token.name;
    const option = options.get(name);
    const known = isNegated && option?.type !== 'boolean' ? options.get(token.name) : option;
    if (isStrict) checkUsage(token, known, allowPositionals);
    token.name = name;
    if (name === '__proto__') continue;
    const value = token.value ?? !isNegated;
    if (option?.multiple) (values[name] ??= []).push(value);
    else values[name] = value;
  }
  for (const [name, option] of options) {
    if (option.default !== undefined && name !== '__proto__') values[name] ??= option.default;
  }
  return { values, positionals, ...(wantsTokens && { tokens }) };
}
