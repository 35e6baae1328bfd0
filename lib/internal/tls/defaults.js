import { constants } from '../crypto/constants.js';
import { isFlagOn } from '../flags.js';

/** @type {(bound: string, versions: string[]) => string | undefined} */
function chosenVersion(bound, versions) {
  const version = versions.find((each) => isFlagOn(`--tls-${bound}-v${each}`));
  return version && `TLSv${version.replace('.0', '')}`;
}

/**
 * The `tls` module, as yet with only the defaults, which programs change by assigning to it.
 * @type {Record<string, any>}
 */
export const tls = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: constants.defaultCipherList,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: chosenVersion('min', ['1.0', '1.1', '1.2', '1.3']) ?? 'TLSv1.2',
  DEFAULT_MAX_VERSION: chosenVersion('max', ['1.3', '1.2']) ?? 'TLSv1.3',
};
