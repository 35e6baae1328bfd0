import http from './http.js';

const { STATUS_CODES, Server, ServerResponse, _connectionListener } = http;

export default { STATUS_CODES, Server, ServerResponse, _connectionListener };
