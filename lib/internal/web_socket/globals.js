export { CloseEvent, ErrorEvent } from './events.js';
export { WebSocket } from './web_socket.js';
