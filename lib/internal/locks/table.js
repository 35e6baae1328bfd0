// Who holds and who waits for each of the Web Locks. The main thread keeps this for all threads.

/**
 * @typedef {'exclusive' | 'shared'} Mode
 * @typedef {{ name: string, mode: Mode, ifAvailable: boolean, steal: boolean }} Wish
 * @typedef {{ name: string, mode: Mode, clientId: string }} LockInfo
 * @typedef {'granted' | 'missed' | 'stolen' | { held: LockInfo[], pending: LockInfo[] }} Answer
 * @typedef {[kind: 'request' | 'release' | 'query', id: number, wish?: Wish]} Question
 * @typedef {Wish & { clientId: string, tell: (answer: Answer) => void }} Claim
 * @typedef {{ held: Set<Claim>, waiting: Set<Claim> }} Resource
 */

/** @type {Map<string, Resource>} */
const resources = new Map();

/** @type {(resource: Resource, claim: Claim) => boolean} */
function hasRoomFor({ held }, { mode }) {
  const [holder] = held;
  return holder === undefined || (holder.mode === 'shared' && mode === 'shared');
}

/** @type {(resource: Resource, claim: Claim) => void} */
function grant(resource, claim) {
  resource.held.add(claim);
  claim.tell('granted');
}

/** @param {Claim} claim */
function request(claim) {
  const resource = resources.get(claim.name) ?? { held: new Set(), waiting: new Set() };
  resources.set(claim.name, resource);
  if (claim.steal) {
    for (const holder of resource.held) holder.tell('stolen');
    resource.held.clear();
    grant(resource, claim);
  } else if (resource.waiting.size === 0 && hasRoomFor(resource, claim)) grant(resource, claim);
  else if (claim.ifAvailable) claim.tell('missed');
  else resource.waiting.add(claim);
}

/** @param {Claim} claim Held, waiting or neither. */
function release(claim) {
  const resource = resources.get(claim.name);
  if (resource === undefined) return;
  resource.held.delete(claim);
  resource.waiting.delete(claim);
  for (const next of resource.waiting) {
    if (!hasRoomFor(resource, next)) return;
    resource.waiting.delete(next);
    grant(resource, next);
  }
  if (resource.held.size === 0) resources.delete(claim.name);
}

/** @type {(state: keyof Resource, clientId: string) => LockInfo[]} */
function list(state, clientId) {
  const claims = [...resources.values()].flatMap((resource) => [...resource[state]]);
  const own = claims.filter((claim) => claim.clientId === clientId);
  return own.map(({ name, mode }) => ({ name, mode, clientId }));
}

/** One thread, as the table sees it. */
export class Client {
  /** @type {Map<number, Claim>} */
  #claims = new Map();
  #clientId;
  #reply;

  /**
   * @param {string} clientId
   * @param {(id: number, answer: Answer) => void} reply Must not call back into the table.
   */
  constructor(clientId, reply) {
    this.#clientId = clientId;
    this.#reply = reply;
  }

  /** @param {Question} question */
  ask([kind, id, wish]) {
    /** @param {Answer} answer */
    const tell = (answer) => this.#reply(id, answer);
    const clientId = this.#clientId;
    if (kind === 'query') {
      return tell({ held: list('held', clientId), pending: list('waiting', clientId) });
    }
    if (wish === undefined) return this.#release(id);
    const claim = { ...wish, clientId, tell };
    this.#claims.set(id, claim);
    request(claim);
  }

  /** The thread has ended. */
  leave() {
    for (const id of this.#claims.keys()) this.#release(id);
  }

  /** @param {number} id */
  #release(id) {
    const claim = this.#claims.get(id);
    this.#claims.delete(id);
    if (claim !== undefined) release(claim);
  }
}
