/** One end of a channel. Cloning it moves it. */
export interface Port {
  /** `event` is message 0, messageerror 1 or close 2. */
  listen(listener: (event: number, value: any, transferred?: object[]) => void): void;
  setStarted(started: boolean): void;
  setReferenced(referenced: boolean): void;
  isReferenced(): boolean;
  setContext(global: object): void;
  isOpen(): boolean;
  /** False if the message carried the channel's other end. */
  post(value: unknown, transfers?: object[]): boolean;
  receive(): [value: any, transferred?: object[]] | undefined;
  close(): void;
}

export function clone<T>(value: T, transfers?: object[]): T;
export function kindOf(object: object): number;
/** The enumerable own keys that are no indices, if there are any. */
export function namesOf(array: unknown[]): string[] | undefined;
export function createChannel(): [Port, Port];
export function joinBroadcast(name: string): Port;
export function markAsUncloneable(object: object): void;
