import * as native from 'native:http2';
import { process } from '../process/object.js';
import { http2Error, protocolError } from './errors.js';
import { initialSettings, isKnownSetting, settingsFromMap, settingsToMap } from './settings.js';

/** @import { SessionCore } from './session_core.js' */
/** @import { Settings } from './settings.js' */

/** @param {bigint} start */
export const millisecondsSince = (start) => Number(process.hrtime.bigint() - start) / 1e6;

/** The settings of a session's two ends. */
export class Negotiation {
  #session;
  /** @type {{ values: Map<number, number>, sentAt: bigint, callback?: Function }[]} */
  #unacknowledged = [];
  /** What each end has changed. @type {Record<string, Map<number, number>>} */
  #changed = { local: new Map(), remote: new Map() };
  /** @type {Record<string, Settings | undefined>} */
  #current = {};

  /** @param {SessionCore} session */
  constructor(session) {
    this.#session = session;
  }

  get isPending() {
    return this.#unacknowledged.length > 0;
  }

  /** @param {'local' | 'remote'} side */
  current(side) {
    const { connection, isDestroyed } = this.#session;
    if (this.#current[side] === undefined && connection !== undefined && !isDestroyed) {
      this.#current[side] = settingsFromMap(this.#changed[side], initialSettings());
    }
    return this.#current[side] ?? {};
  }

  /** @type {(settings: Settings, callback?: Function) => void} */
  propose(settings, callback) {
    const session = this.#session;
    const values = settingsToMap(settings);
    // RFC 9113 forbids a server to say that it takes pushes.
    if (session.isServer && values.get(2) === 1) values.delete(2);
    for (const [id, value] of values) if (!isKnownSetting(id)) this.#changed.local.set(id, value);
    this.#unacknowledged.push({ values, sentAt: process.hrtime.bigint(), callback });
    if (this.#unacknowledged.length > (session.options.maxOutstandingSettings ?? 10)) {
      return session.destroy(http2Error('MAX_PENDING_SETTINGS_ACK'));
    }
    session.whenConnected((connection) => {
      const status = native.sendSettings(connection, [...values].flat());
      if (status < 0) session.destroy(protocolError(status));
    });
  }

  takeAck() {
    const proposal = this.#unacknowledged.shift();
    if (proposal === undefined) return;
    for (const [id, value] of proposal.values) this.#changed.local.set(id, value);
    this.#current.local = undefined;
    const { session } = this.#session;
    proposal.callback?.(null, this.current('local'), millisecondsSince(proposal.sentAt));
    if (session.listenerCount('localSettings') > 0)
      session.emit('localSettings', this.current('local'));
  }

  /** @param {number[]} idsAndValues */
  takeRemote(idsAndValues) {
    const { session, options } = this.#session;
    for (let index = 0; index < idsAndValues.length; index += 2) {
      const id = idsAndValues[index];
      if (isKnownSetting(id) || options.remoteCustomSettings?.includes(id))
        this.#changed.remote.set(id, idsAndValues[index + 1]);
    }
    this.#current.remote = undefined;
    if (session.listenerCount('remoteSettings') > 0)
      session.emit('remoteSettings', this.current('remote'));
  }
}
