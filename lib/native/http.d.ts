export interface Connection {
  attach(stream: object): boolean;
  detach(): void;
  feed(bytes: Uint8Array): void;
  finish(): void;
  hold(): void;
  release(): void;
  setReading(reading: boolean): void;
  skipBody(): void;
  gatherBody(start: Uint8Array): void;
  stop(): ArrayBuffer;
  send(before: string, body?: string | Uint8Array | null, after?: string): number;
  phase(): number;
  messageAge(): number;
  idleTime(): number;
}

export function createConnection(
  owner: object,
  parsesRequests: boolean,
  maxHeadBytes: number,
  maxFields: number,
  leniency: number,
): Connection;
export function commonHeaderNames(): string[];
export function methodNames(): string[];
export function encodeText(text: string): ArrayBuffer;
export function decodeText(bytes: Uint8Array): string;
export function mask(payload: Uint8Array, key: number): void;
