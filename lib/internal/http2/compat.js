// Turns streams into the requests and responses of the compatibility API.

import { Http2ServerRequest } from './compat_request.js';
import { Http2ServerResponse } from './compat_response.js';

/**
 * @param {any} server
 * @param {Record<string, any>} options
 * @returns {(stream: any, headers: Record<string, any>, flags: number, list: string[]) => void}
 */
export function answerWithCompatibilityApi(server, options) {
  const Request = options.Http2ServerRequest ?? Http2ServerRequest;
  const Response = options.Http2ServerResponse ?? Http2ServerResponse;
  return (stream, headers, _flags, list) => {
    const request = new Request(stream, headers, undefined, list);
    const response = new Response(stream);
    const { expect } = headers;
    if (headers[':method'] === 'CONNECT') {
      if (!server.emit('connect', request, response)) response.writeHead(405).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (expect !== '100-continue') {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue();
      server.emit('request', request, response);
    }
  };
}
