// What the parser says about a head. src/bindings/http/message_parser.h numbers these alike.

export const KEEP_ALIVE = 1 << 0;
export const UPGRADE = 1 << 1;
/** A request without a body: no end is reported for it. */
export const COMPLETE = 1 << 2;
export const HAS_HOST = 1 << 3;
export const HAS_EXPECT = 1 << 4;

/** @param {number} flags */
export const minorVersion = (flags) => (flags >> 8) & 0xf;

/** @param {number} flags */
export const majorVersion = (flags) => flags >> 12;

/** @param {number} flags */
export const isVersion11 = (flags) => flags >> 8 === 0x11;

// Where the parser is.
export const BETWEEN_MESSAGES = 0;
export const IN_HEAD = 1;
