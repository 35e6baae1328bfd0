import http from './http.js';

const { Agent, globalAgent } = http;

export default { Agent, globalAgent };
