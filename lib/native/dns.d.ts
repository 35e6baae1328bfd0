// A number in place of a result is a c-ares status.

export type Answer = [type: number, ttl: number, fields: any[]];

export interface Channel {
  query(name: string, type: number): Promise<number | Answer[]>;
  reverse(ip: string): Promise<number | Answer[]>;
  cancel(): void;
  servers(): string;
  /** -1 while a question is open. */
  setServers(ips: string[], ports: number[]): number;
  setLocalAddresses(v4: string, v6: string): void;
}

export function createChannel(timeout: number, tries: number, mostTimeout: number): Channel;
