import http from './http.js';

const { ClientRequest } = http;

export default { ClientRequest };
