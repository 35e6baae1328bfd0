export function userId(name: string): number | undefined;
export function userName(id: number): string | undefined;
export function groupId(name: string): number | undefined;
export function ids(): [user: number, effectiveUser: number, group: number, effectiveGroup: number];
export function setUser(id: number, effectiveOnly: boolean): void;
export function setGroup(id: number, effectiveOnly: boolean): void;
export function groups(): number[];
export function setGroups(ids: number[]): void;
export function initGroups(user: string, extraGroup: number): void;
