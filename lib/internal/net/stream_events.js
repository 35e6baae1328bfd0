// The numbers of src/bindings/stream/.

// What a byte stream reports, with one value: an ArrayBuffer for DATA, a socket or a status for
// CONNECTION, and otherwise a status.
export const DATA = 0;
export const END = 1;
export const DRAIN = 2;
export const SHUT_DOWN = 3;
export const CONNECT = 4;
export const CONNECTION = 5;

// What a write returns besides an error.
export const WRITTEN = 0;
export const QUEUED = 1;

/** The status of an input that has ended well. */
export const EOF = -4095;

// Types of socket.
export const TCP = 0;
export const PIPE = 1;
export const CHANNEL = 2;
export const TERMINAL = 3;
