/** Sets whether Ctrl-C on the standard input raises SIGINT, and returns whether it did. */
export function setSignalKeys(areOn: boolean): boolean;
/**
 * Says that the loop is turning. If the beats stop while it is armed, Ctrl-C ends the callback that
 * is running. Returns whether that has happened since the last beat.
 */
export function beat(isArmed: boolean): boolean;
