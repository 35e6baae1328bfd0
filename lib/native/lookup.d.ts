// A number in place of a result is a libuv status.

export function findAddresses(
  host: string,
  version: number,
  flags: number,
): Promise<number | string[]>;
export function findNames(
  ip: string,
  port: number,
): Promise<number | [host: string, service: string]>;

export const ADDRCONFIG: number;
export const ALL: number;
export const V4MAPPED: number;
