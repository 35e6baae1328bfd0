// `process.allowedNodeEnvironmentFlags`

import { listFlags } from 'native:command_line';

/** The flags of V8 that programs ask about. Any other is accepted in NODE_OPTIONS too. */
const V8_FLAGS = [
  '--abort-on-uncaught-exception',
  '--disallow-code-generation-from-strings',
  '--expose-gc',
  '--interpreted-frames-native-stack',
  '--jitless',
  '--max-old-space-size',
  '--max-semi-space-size',
  '--perf-basic-prof',
  '--perf-basic-prof-only-functions',
  '--perf-prof',
  '--perf-prof-unwinding-info',
  '--stack-trace-limit',
];

/** A set that cannot be changed, and knows a flag in any of its spellings. */
class FlagSet extends Set {
  /** @param {string[]} names */
  constructor(names) {
    super();
    for (const name of names) super.add(name);
  }

  /** @param {unknown} flag */
  has(flag) {
    if (typeof flag !== 'string') return false;
    const name = flag.replaceAll('_', '-');
    if (name.startsWith('-')) return super.has(name.replace(/=.*/s, ''));
    return super.has(`--${name}`) || super.has(`-${name}`);
  }

  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}
}

const ownFlags = listFlags().flatMap(([name, takesValue, isAllowed]) => {
  if (!isAllowed) return [];
  return takesValue ? [name] : [name, `--no${name.slice(1)}`];
});

export const allowedNodeEnvironmentFlags = Object.freeze(
  new FlagSet([...ownFlags, ...V8_FLAGS, '-C', '-r']),
);
