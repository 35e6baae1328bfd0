// Whether this process is a cluster's worker, for modules that must not load the cluster.

/**
 * What a worker asks its primary for: a `Place` to listen on, or with `udp` a bound UDP socket.
 * @typedef {import('../net/handles.js').Place & { backlog?: number, udp?: 'udp4' | 'udp6' }} Request
 */

/**
 * `acquire` is set only in a worker. Its callback gets a status, or else a listening handle; for
 * UDP, `{ fd }`. `owner` is closed when the worker disconnects.
 * @type {{ acquire?: (owner: any, request: Request, callback: (result: any) => void) => void }}
 */
export const role = {};
