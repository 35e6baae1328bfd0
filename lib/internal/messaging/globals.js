export { BroadcastChannel } from './broadcast_channel.js';
export { MessageEvent } from './message_event.js';
export { MessageChannel, MessagePort } from './message_port.js';
