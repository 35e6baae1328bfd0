// A server's questions to the program about a client's hello. The handshake waits for the answers.

import { Buffer } from '../buffer/globals.js';
import { codedError } from '../errors.js';
import { decodeProtocols, encodeProtocols } from './alpn.js';
import { kTls } from './state.js';

/** @typedef {import('./state.js').TlsSocket} TlsSocket */
/** @typedef {(socket: TlsSocket, hello: import('native:tls').Hello, next: () => void) => void} Step */

/** A list that matches no client's, since a name is never empty. */
const NO_PROTOCOL = Uint8Array.of(0);

/**
 * A callback for the program, which may be called once.
 * @type {(socket: TlsSocket, use: (value: any) => void) => (error: unknown, value?: unknown) => void}
 */
function answer(socket, use) {
  let isAnswered = false;
  return (error, value) => {
    if (isAnswered)
      error = codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times');
    isAnswered = true;
    if (error) socket.destroy(error);
    else if (socket._handle) use(value);
  };
}

/** @type {Step} */
function findSession(socket, { sessionId, hasTicket }, next) {
  if (sessionId.byteLength === 0 || hasTicket) return next();
  const onFound = answer(socket, (session) => {
    if (ArrayBuffer.isView(session)) socket._handle.setSession(session);
    next();
  });
  if (!socket.server?.emit('resumeSession', Buffer.from(sessionId), onFound)) next();
}

/** @type {Step} */
function chooseContext(socket, { servername }, next) {
  if (servername === '') return next();
  socket.servername = servername;
  if (!socket._SNICallback) return next();
  const onChosen = answer(socket, (chosen) => {
    try {
      if (chosen) useContext(socket, chosen.context ?? chosen);
    } catch (cause) {
      return socket.destroy(new Error('Invalid SNI context', { cause }));
    }
    next();
  });
  socket._SNICallback(servername, onChosen);
}

/** @type {(socket: TlsSocket, context: import('native:tls').Context) => void} */
export function useContext(socket, context) {
  socket._handle.useContext(context, socket.servername || '');
  socket[kTls].context = context;
}

/** @type {Step} */
function chooseProtocol(socket, hello, next) {
  const { ALPNCallback } = socket._tlsOptions;
  const protocols = ALPNCallback && decodeProtocols(Buffer.from(hello.protocols));
  if (!protocols?.length) return next();
  const chosen = ALPNCallback.call(socket, {
    servername: hello.servername || false,
    protocols: [...protocols],
  });
  if (chosen !== undefined && !protocols.includes(chosen)) {
    const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${protocols.join(', ')})`;
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message);
  }
  socket._handle?.setProtocols(chosen === undefined ? NO_PROTOCOL : encodeProtocols([chosen]));
  next();
}

/** @type {Step} */
function stapleStatus(socket, { wantsOcsp }, next) {
  if (!wantsOcsp || !socket.server?.listenerCount('OCSPRequest')) return next();
  /** @type {(ArrayBuffer | undefined)[]} */
  const identity = socket[kTls].context.identity();
  const onStatus = answer(socket, (response) => {
    if (response) socket._handle.setOcspResponse(Buffer.from(response));
    next();
  });
  socket.server.emit(
    'OCSPRequest',
    ...identity.map((der) => (der ? Buffer.from(der) : null)),
    onStatus,
  );
}

const STEPS = [findSession, chooseContext, chooseProtocol, stapleStatus];

/** @param {TlsSocket} socket */
export function hasQuestions(socket) {
  const { server } = socket;
  const isHeard = server?.listenerCount('resumeSession') || server?.listenerCount('OCSPRequest');
  return Boolean(socket._SNICallback || socket._tlsOptions.ALPNCallback || isHeard);
}

/** @type {(socket: TlsSocket, hello: import('native:tls').Hello, step?: number) => void} */
export function answerHello(socket, hello, step = 0) {
  if (!socket._handle) return;
  if (step === STEPS.length) return socket._handle.answerHello();
  try {
    STEPS[step](socket, hello, () => answerHello(socket, hello, step + 1));
  } catch (error) {
    // A client chooses what the callbacks are given, so a throw costs only its connection.
    socket.destroy(error);
  }
}
