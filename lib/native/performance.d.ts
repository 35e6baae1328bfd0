export function watchCollections(watches: boolean): void;
export function measureIdleTime(): void;
export function loopMetrics(): [
  idleTime: number,
  loopCount: number,
  events: number,
  eventsWaiting: number,
];
