import { constants } from './internal/crypto/constants.js';
import { getHashes } from './internal/crypto/digests.js';
import * as hashing from './internal/crypto/hash.js';
import * as derivation from './internal/crypto/kdf.js';
import * as random from './internal/crypto/random.js';

export default { ...hashing, ...derivation, ...random, getHashes, getFips: () => 0, constants };
