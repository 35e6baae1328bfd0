// What this build is made of and can do, under the names that packages look for.

import * as native from 'native:versions';
import { isFlagOn } from '../flags.js';
import { process } from './object.js';

/** The ABI number of the Node release that devir follows. */
const MODULE_VERSION = 147;

export const arch = native.architecture();

export const versions = {};
for (const [name, value] of [
  ['node', process.version.slice(1)],
  ...[...native.libraries(), ['modules', `${MODULE_VERSION}`]].sort(),
]) {
  Object.defineProperty(versions, name, { value, enumerable: true, configurable: true });
}

export const release = { name: 'node' };

export const features = {
  inspector: false,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: true,
  tls_sni: true,
  tls_ocsp: true,
  tls: true,
  openssl_is_boringssl: false,
  cached_builtins: true,
  require_module: isFlagOn('--experimental-require-module', true),
  typescript: isFlagOn('--strip-types', true) && 'strip',
};

export const config = Object.freeze({
  target_defaults: Object.freeze({ default_configuration: 'Release' }),
  variables: Object.freeze({
    asan: 0,
    host_arch: arch,
    target_arch: arch,
    icu_small: false,
    node_module_version: MODULE_VERSION,
    node_shared: false,
    node_shared_openssl: true,
    node_use_amaro: true,
    node_use_openssl: true,
    v8_enable_i18n_support: 1,
    v8_enable_inspector: 0,
  }),
});
