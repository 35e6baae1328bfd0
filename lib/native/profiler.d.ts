/** Returns the id of the profile. */
export function start(intervalMicroseconds: number): number;
/** Returns the text of a .cpuprofile file. */
export function stop(id: number): string;
