// A negative number is a libuv status.

export interface Handle {
  bind(ip: string, port: number, flags: number): number;
  adopt(fd: number): number;
  connect(ip: string | undefined, port: number): number;
  send(data: string | ArrayBufferView, ip: string | undefined, port: number): number;
  receive(onMessage: (bytes: ArrayBuffer | number, ip: string, port: number) => void): number;
  address(remote: boolean): number | [ip: string, port: number];
  descriptor(): number;
  queuedBytesAndCount(): [number, number];
  setBroadcast(on: number): number;
  setTTL(ttl: number): number;
  setMulticastTTL(ttl: number): number;
  setMulticastLoopback(on: number): number;
  bufferSize(receiving: boolean, size: number): number;
  setMulticastInterface(ip: string): number;
  setMembership(joins: boolean, group: string, local?: string, source?: string): number;
  setRef(ref: boolean): void;
  close(): void;
}

export function createSocket(onSent: (status: number) => void): Handle;

export const QUEUED: number;
export const IPV6_ONLY: number;
export const REUSE_ADDRESS: number;
export const REUSE_PORT: number;
