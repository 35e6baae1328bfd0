import { Channel, channel, hasSubscribers } from './internal/diagnostics/channel.js';
import defer * as tracing from './internal/diagnostics/tracing.js';
import { defineLazyProperty } from './internal/lazy_property.js';

/** @import { Name, Subscriber } from './internal/diagnostics/channel.js' */
/** @import { Source } from './internal/diagnostics/tracing.js' */

export { channel };

/** @param {Source} source */
export const tracingChannel = (source) => new tracing.TracingChannel(source);

/** @param {Source} source */
const boundedChannel = (source) => new tracing.BoundedChannel(source);

/** @type {(name: Name, subscriber: Subscriber) => void} */
const subscribe = (name, subscriber) => channel(name).subscribe(subscriber);

/** @type {(name: Name, subscriber: Subscriber) => boolean} */
const unsubscribe = (name, subscriber) => channel(name).unsubscribe(subscriber);

const diagnosticsChannel = {
  channel,
  hasSubscribers,
  subscribe,
  unsubscribe,
  tracingChannel,
  boundedChannel,
  Channel,
};
defineLazyProperty(diagnosticsChannel, 'BoundedChannel', () => tracing.BoundedChannel);

export default diagnosticsChannel;
