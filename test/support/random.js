/** A source of numbers in [0, 1) that is the same on every run, for property-based tests. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The same for whole numbers: each call gives one below its limit. */
export function seededIntegers(seed) {
  const random = seededRandom(seed);
  return (limit) => Math.floor(random() * limit);
}

export function seededBytes(size, seed) {
  const below = seededIntegers(seed);
  return Buffer.from(Buffer.alloc(size).map(() => below(256)));
}
