import http from './http.js';

const { Agent, globalAgent } = /** @type {any} */ (http);

export default { Agent, globalAgent };
