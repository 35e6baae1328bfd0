import * as native from 'native:os';
import defer * as buffers from './internal/buffer/globals.js';
import { codedError } from './internal/errors.js';
import { dlopen, errno, priority, signals } from './internal/os/constants.js';
import { process } from './internal/process/object.js';
import defer * as systemErrors from './internal/system_errors.js';
import { validateInt32 } from './internal/validators.js';

/**
 * Calls into the system, and reports a failure as this module does in Node.
 * @template T
 * @param {() => T} call
 */
function ask(call) {
  try {
    return call();
  } catch (/** @type {any} */ failure) {
    const { errno, code, syscall } = failure;
    if (syscall === undefined) throw failure;
    const info = { errno, code, message: systemErrors.errorMessage(errno), syscall };
    const message = `A system error occurred: ${syscall} returned ${code} (${info.message})`;
    throw codedError(Error, 'ERR_SYSTEM_ERROR', message, {
      name: 'SystemError',
      info,
      errno,
      syscall,
    });
  }
}

/** @param {string} netmask */
function prefixLength(netmask) {
  const isV6 = netmask.includes(':');
  const parts = netmask
    .split(isV6 ? ':' : '.')
    .map((part) => Number.parseInt(part, isV6 ? 16 : 10));
  return parts.map((part) => part.toString(2).replace(/[^1]/g, '')).join('').length;
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const byName = {};
  for (const [name, address, netmask, mac, internal, scopeid] of ask(native.interfaces)) {
    byName[name] ??= [];
    byName[name].push({
      address,
      netmask,
      family: scopeid === undefined ? 'IPv4' : 'IPv6',
      mac: mac.map((byte) => byte.toString(16).padStart(2, '0')).join(':'),
      internal,
      cidr: `${address}/${prefixLength(netmask)}`,
      ...(scopeid === undefined ? {} : { scopeid }),
    });
  }
  return byName;
}

/** @param {{ encoding?: string }} [options] */
function userInfo(options) {
  const { Buffer } = buffers;
  const encoding = options?.encoding;
  const [uid, gid, ...fields] = ask(native.user);
  const [username, homedir, shell] = fields.map((field) => {
    const bytes = Buffer.from(field);
    if (encoding === 'buffer') return bytes;
    return bytes.toString(Buffer.isEncoding(encoding) ? encoding : 'utf8');
  });
  return Object.assign(Object.create(null), { uid, gid, username, homedir, shell });
}

function tmpdir() {
  const { env } = process;
  return (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(?<=.)\/$/, '');
}

function getPriority(pid = 0) {
  validateInt32(pid, 'pid');
  return ask(() => native.priority(pid));
}

/** @type {(pid: number, value?: number) => void} */
function setPriority(pid, value) {
  if (value === undefined) [pid, value] = [0, pid];
  validateInt32(pid, 'pid');
  validateInt32(value, 'priority', priority.PRIORITY_HIGHEST, priority.PRIORITY_LOW);
  ask(() => native.setPriority(pid, value));
}

const getters = {
  arch: () => process.arch,
  availableParallelism: () => native.parallelism(),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  freemem: () => native.freeMemory(),
  homedir: () => process.env.HOME ?? userInfo().homedir,
  hostname: () => ask(native.hostName),
  machine: () => native.systemNames()[3],
  platform: () => process.platform,
  release: () => native.systemNames()[1],
  tmpdir,
  totalmem: () => native.totalMemory(),
  type: () => native.systemNames()[0],
  uptime: () => ask(native.uptime),
  version: () => native.systemNames()[2],
};

// Programs forget to call these, as in `${os.hostname}`, and Node lets them.
for (const get of Object.values(getters)) Object.assign(get, { [Symbol.toPrimitive]: () => get() });

const os = {
  ...getters,
  cpus: () =>
    native.processors().map(([model, speed, [user, nice, sys, idle, irq]]) => ({
      model,
      speed,
      times: { user, nice, sys, idle, irq },
    })),
  loadavg: () => native.loadAverages(),
  networkInterfaces,
  userInfo,
  getPriority,
  setPriority,
  constants: { __proto__: null, UV_UDP_REUSEADDR: 4, dlopen, errno, signals, priority },
  EOL: '\n',
  devNull: '/dev/null',
};

for (const name of ['constants', 'EOL', 'devNull']) {
  Object.defineProperty(os, name, { writable: false });
}

export default os;
