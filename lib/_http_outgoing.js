import http from './http.js';

const { OutgoingMessage, validateHeaderName, validateHeaderValue } = http;

export default { OutgoingMessage, validateHeaderName, validateHeaderValue };
