// `glob`: walks only the folders that a pattern can still match in, and each of them once.

import paths from '../../path.js';
import { UTF8 } from '../encodings.js';
import { invalidArgType } from '../errors.js';
import {
  validateFunction,
  validateObject,
  validateString,
  validateStringArray,
} from '../validators.js';
import { toBoolean, toPathText } from './arguments.js';
import { blocking, deliver, pooled, runSteps } from './forms.js';
import { ANY_DEPTH, accepts, compile, matches, skipAnyDepth } from './glob_pattern.js';
import { direntFromStats } from './values.js';

/**
 * @typedef {import('./forms.js').Io} Io
 * @typedef {import('./glob_pattern.js').Step} Step
 * @typedef {import('./values.js').Dirent} Dirent
 * @typedef {{ path: string, steps: Set<Step | undefined>, entry?: Dirent }} Place
 */

/**
 * What cannot be read has no matches.
 * @param {() => unknown} call
 * @returns {Generator<unknown, any, any>}
 */
function* orNothing(call) {
  try {
    return yield call();
  } catch (error) {
    if (/** @type {any} */ (error)?.syscall === undefined) throw error;
    return undefined;
  }
}

/** @type {(folder: string, name: string) => string} */
const childOf = (folder, name) =>
  folder === '.' ? name : folder === '/' ? `/${name}` : `${folder}/${name}`;

class Search {
  #root;
  #withTypes;
  #followsLinks;
  /** @type {(place: Place, entry: Dirent) => unknown} */
  #isExcluded = () => false;
  /** @type {Place[]} */
  #waiting = [];
  /** @type {Set<string>} */
  #found = new Set();
  /** @type {Map<string, Set<Step | undefined>>} With "..", a walk can come back to a folder. */
  #tried = new Map();
  /** @type {(string | Dirent)[]} */
  results = [];

  /** @type {(patterns: unknown, options: unknown) => Search} */
  static from = (patterns, options = {}) => {
    validateObject(options, 'options');
    if (typeof patterns === 'object') validateStringArray(patterns, 'patterns');
    else validateString(patterns, 'patterns');
    return new Search([patterns].flat(), options);
  };

  /**
   * @param {string[]} patterns
   * @param {Record<string, any>} options
   */
  constructor(patterns, { cwd, exclude, withFileTypes, followSymlinks }) {
    this.#root = toPathText(cwd ?? '.', 'options.cwd');
    this.#withTypes = Boolean(withFileTypes);
    this.#followsLinks = toBoolean(followSymlinks ?? undefined, 'options.followSymlinks');
    if (exclude !== undefined && exclude !== null) this.#setExclusion(exclude);

    const steps = patterns.filter(Boolean).flatMap((pattern) => compile(pattern));
    const absolute = steps.filter(({ test }) => test === '').map(({ next }) => next);
    const relative = steps.filter(({ test }) => test !== '');
    if (absolute.length > 0) this.#waiting.push({ path: '/', steps: new Set(absolute) });
    if (relative.length > 0) this.#waiting.push({ path: '.', steps: new Set(relative) });
  }

  /** @param {unknown} exclude */
  #setExclusion(exclude) {
    if (typeof exclude === 'function') {
      this.#isExcluded = ({ path }, entry) =>
        path !== '.' && exclude(this.#withTypes ? entry : path);
      return;
    }
    if (!Array.isArray(exclude))
      throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    validateStringArray(exclude, 'options.exclude');
    const excluded = exclude.flatMap((pattern) => compile(pattern.replace(/^\.\/+/, '')));
    const relative = excluded.filter(({ test }) => test !== '');
    const absolute = excluded.filter(({ test }) => test === '');
    const root = paths.resolve(this.#root);
    this.#isExcluded = ({ path }, entry) => {
      const slash = entry.isDirectory() ? '/' : '';
      if (absolute.length > 0 && matches(absolute, paths.resolve(root, path) + slash)) return true;
      return matches(relative, (path.startsWith('/') ? paths.relative(root, path) : path) + slash);
    };
  }

  get isOver() {
    return this.#waiting.length === 0;
  }

  /** @param {string} path */
  #locate(path) {
    return path.startsWith('/') ? path : paths.join(this.#root, path);
  }

  /** @type {(path: string, entry: Dirent) => void} */
  #report(path, entry) {
    if (this.#found.has(path)) return;
    this.#found.add(path);
    this.results.push(this.#withTypes ? entry : path);
  }

  /**
   * Visits the next place.
   * @param {Io} io
   * @returns {Generator<unknown, void, any>}
   */
  *advance(io) {
    const place = /** @type {Place} */ (this.#waiting.pop());
    const { path, steps } = place;
    const location = this.#locate(path);
    let { entry } = place;
    if (entry === undefined) {
      const stats = yield* orNothing(() => io.stat(location, false, false, false));
      if (stats === undefined) return;
      entry = direntFromStats(paths.basename(location), stats, paths.dirname(location));
      if (this.#isExcluded(place, entry)) return;
    }
    if (steps.delete(undefined)) this.#report(path, entry);

    if (entry.isSymbolicLink()) {
      if (!(yield* orNothing(() => io.stat(location, true, false, false)))?.isDirectory()) return;
    } else if (!entry.isDirectory()) {
      return;
    }

    const tried = this.#tried.get(path) ?? new Set();
    const untried = /** @type {Step[]} */ ([...skipAnyDepth(steps).difference(tried)]);
    this.#tried.set(path, tried.union(steps));
    const wild = untried.filter(({ test }) => typeof test !== 'string');
    const named = untried.filter(({ test }) => typeof test === 'string');
    if (wild.some(({ test, next }) => test === ANY_DEPTH && next === undefined))
      this.#report(path, entry);
    for (const { test, next } of named) {
      const name = String(test);
      if (wild.length > 0 && !['', '.', '..'].includes(name)) wild.push({ test, next });
      else this.#waiting.push({ path: paths.join(path, name), steps: new Set([next]) });
    }
    if (wild.length > 0) yield* this.#list(io, path, location, wild);
  }

  /** @type {(io: Io, folder: string, location: string, steps: Step[]) => Generator<unknown, void, any>} */
  *#list(io, folder, location, steps) {
    /** @type {Place[]} */
    const deeper = [];
    for (const entry of (yield* orNothing(() => io.readdir(location, UTF8, true, false))) ?? []) {
      const taken = steps.filter((step) => accepts(step, entry.name));
      if (taken.length === 0) continue;
      const place = { path: childOf(folder, entry.name), steps: new Set(), entry };
      if (this.#isExcluded(place, entry)) continue;

      const isLink = entry.isSymbolicLink();
      const descends = isLink
        ? this.#followsLinks && (yield* this.#leadsOut(io, location, entry))
        : entry.isDirectory();
      for (const step of taken) {
        if (step.test === ANY_DEPTH && descends) place.steps.add(step);
        if (step.next === undefined) this.#report(place.path, entry);
        else if (step.test !== ANY_DEPTH && (isLink || descends)) place.steps.add(step.next);
      }
      if (place.steps.size > 0) deeper.push(place);
    }
    for (const place of deeper.reverse()) this.#waiting.push(place);
  }

  /**
   * Whether a link leads anywhere but to a folder that the walk is inside of.
   * @type {(io: Io, location: string, link: Dirent) => Generator<unknown, boolean, any>}
   */
  *#leadsOut(io, location, link) {
    const target = yield* orNothing(() =>
      io.realpath(paths.join(location, link.name), UTF8, false),
    );
    for (
      let folder = paths.resolve(location);
      target !== undefined;
      folder = paths.dirname(folder)
    ) {
      if ((yield* orNothing(() => io.realpath(folder, UTF8, false))) === target) return false;
      if (folder === '/') return true;
    }
    return false;
  }
}

/** @type {(search: Search, io: Io) => Generator<unknown, unknown[], any>} */
function* everyMatch(search, io) {
  while (!search.isOver) yield* search.advance(io);
  return search.results;
}

/** @type {(patterns: unknown, options: unknown) => unknown} */
export function globSync(patterns, options) {
  return runSteps(blocking, undefined, everyMatch(Search.from(patterns, options), blocking));
}

/** @type {(patterns: unknown, options: unknown, callback: unknown) => void} */
export function glob(patterns, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'cb');
  const search = Search.from(patterns, options);
  deliver(callback, Promise.try(runSteps, pooled, undefined, everyMatch(search, pooled)));
}

/** @type {(patterns: unknown, options: unknown) => AsyncGenerator<string | Dirent>} */
export async function* iterate(patterns, options) {
  const search = Search.from(patterns, options);
  while (!search.isOver) {
    await runSteps(pooled, undefined, search.advance(pooled));
    yield* search.results.splice(0);
  }
}
