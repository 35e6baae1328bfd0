import type { ByteStream } from './stream.js';

type Data = string | ArrayBufferView;

export interface Connection {
  /** Input that was read before the connection took over the stream. */
  replay(bytes: ArrayBufferView): void;
  /** Sends what is queued and a last GOAWAY, and gives the stream back. */
  finish(code: number): void;
}

export type Listener = (
  happening: number,
  stream: number,
  first: number,
  second: number,
  value: any,
  sensitiveNames: string[] | undefined,
) => void;

export function createConnection(
  stream: ByteStream,
  options: object,
  listener: Listener,
): Connection;

// A negative number is one of nghttp2's errors. `fields` is as internal/http2/fields.js packs it.
export function request(connection: Connection, fields: string, hasBody: boolean): number;
export function promise(connection: Connection, parent: number, fields: string): number;
export function respond(
  connection: Connection,
  stream: number,
  fields: string,
  hasBody: boolean,
): number;
export function inform(connection: Connection, stream: number, fields: string): number;
export function sendTrailers(connection: Connection, stream: number, fields: string): number;
/** Returns whether the listener will hear when the stream has sent all it was given. */
export function write(connection: Connection, stream: number, chunk: Data): boolean;
export function end(connection: Connection, stream: number, hasTrailers: boolean): void;
export function consume(connection: Connection, stream: number, size: number): void;
export function reset(connection: Connection, stream: number, code: number): void;
export function sendSettings(connection: Connection, idsAndValues: number[]): number;
export function ping(connection: Connection, payload: ArrayBufferView): number;
export function goaway(
  connection: Connection,
  code: number,
  lastStream: number,
  data?: ArrayBufferView,
): number;
export function sendAltsvc(
  connection: Connection,
  stream: number,
  origin: Data,
  value: Data,
): number;
export function sendOrigins(connection: Connection, origins: string[]): number;
export function setNextStream(connection: Connection, stream: number): number;
export function setWindow(connection: Connection, size: number): number;

export function sessionState(connection: Connection): number[];
export function streamState(connection: Connection, stream: number): number[];
export function payloadSent(connection: Connection): number;
export function describeError(code: number): string;

export const TOO_MANY_INVALID_FRAMES: number;
export const OUT_OF_STREAMS: number;
