// process.stdin.

import * as native from 'native:stdio';
import defer * as fs from '../../fs.js';
import stream from '../../stream.js';
import defer * as tty from '../../tty.js';
import { nextTick } from '../loop/ticks.js';
import defer * as sockets from '../net/socket.js';
import { stopReading } from '../net/socket_io.js';
import { process } from '../process/object.js';

/** @returns {any} */
function openStdin() {
  const isChannel = process.channel?.fd === 0;
  switch (isChannel ? 'UNKNOWN' : native.descriptorKind(0)) {
    case 'TTY':
      return new tty.default.ReadStream(0);
    case 'FILE':
      return new fs.default.ReadStream(null, { fd: 0, autoClose: false });
    case 'PIPE':
    case 'TCP':
      return new sockets.Socket({ fd: 0, readable: true, writable: false, manualStart: true });
    default:
      return stream.Readable.from([], { objectMode: false });
  }
}

export function createStdin() {
  const stdin = openStdin();
  stdin.fd = 0;
  // A paused stdin does not keep the program alive.
  stdin.on('pause', () => {
    if (stdin._handle) nextTick(() => stdin.readableFlowing || stopReading(stdin));
  });
  return stdin;
}
