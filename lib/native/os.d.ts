export function hostName(): string;
export function systemNames(): [type: string, release: string, version: string, machine: string];
export function uptime(): number;
export function loadAverages(): number[];
export function freeMemory(): number;
export function totalMemory(): number;
export function parallelism(): number;
export function processors(): [model: string, speed: number, times: number[]][];
export function interfaces(): [
  name: string,
  address: string,
  netmask: string,
  mac: number[],
  internal: boolean,
  scopeid?: number,
][];
export function user(): [
  uid: number,
  gid: number,
  name: ArrayBuffer,
  home: ArrayBuffer,
  shell: ArrayBuffer,
];
export function priority(pid: number): number;
export function setPriority(pid: number, priority: number): void;
