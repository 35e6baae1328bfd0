import type { ByteStream } from 'native:stream';

export type Address = [address: string, version: 4 | 6, port: number];

/** Numbers that methods return are libuv's statuses. See src/bindings/net/socket.h. */
export interface Socket extends ByteStream {
  bind(host: string, port: number, flags: number): number;
  connect(host: string, port: number): number;
  listen(backlog: number): number;
  type(): number;
  descriptor(): number;
  copyDescriptor(): number;
  localAddress(): Address | number;
  remoteAddress(): Address | number;
  unsentBytes(): number;
  setNoDelay(enable: boolean): number;
  setKeepAlive(enable: boolean, idle: number, interval?: number, probes?: number): number;
  setTypeOfService(value: number): number;
  getTypeOfService(): number;
  abortOnClose(): number;
  share(readable: boolean, writable: boolean): number;
  setBlocking(blocking: boolean): number;
  setTerminalMode(mode: number): number;
  attachDescriptor(fd: number): number;
  takeDescriptor(): number;
}

export function sampleSocket(): Socket;
export function createSocket(type: number): Socket;
export function adopt(type: number, fd: number): Socket | number;
export function bindDatagram(host: string, port: number, flags: number): Socket | number;
export function keepFromChildren(fd: number): void;
export function spellIp(text: string, version: 4 | 6): string | undefined;
/** An IPv4 address counts as the IPv6 address that it maps to. */
export function ipNumber(text: string, version: 4 | 6): bigint | undefined;
export function isBlocking(fd: number): boolean;
export function restoreBlocking(fd: number): void;
export function restoreTerminal(): void;
export const IPV6_ONLY: number;
export const REUSE_PORT: number;
