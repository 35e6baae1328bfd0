import http from './http.js';

const { IncomingMessage } = http;

export default { IncomingMessage };
