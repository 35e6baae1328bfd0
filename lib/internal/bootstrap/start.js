import * as compiler from 'native:compiler';
import * as native from 'native:runtime';
import defer * as parent from '../child_process/parent_channel.js';
import defer * as largeRequests from '../embedding/large_requests.js';
import { setFlags } from '../flags.js';
import { startProcess } from '../process/members.js';
import { process } from '../process/object.js';
import { completeWebAssembly } from './web_assembly.js';

/** The first JavaScript that an instance runs. */
export function start() {
  const [argv0, args, execArgv, flags, ownsProcess] = native.startUpFacts();
  setFlags(flags);
  compiler.installHostHooks();
  completeWebAssembly();
  const memory = native.guardedMemory();
  if (memory > 0) largeRequests.guardLargeRequests(memory);
  startProcess({ argv0, args, execArgv, ownsProcess });
  if (ownsProcess && process.env.NODE_CHANNEL_FD !== undefined) parent.setUpChannel();
}
