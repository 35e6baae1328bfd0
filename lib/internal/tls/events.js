// What a TLS stream reports besides the events of every stream: src/bindings/tls/negotiation.h.

export const SECURE = 16;
export const FAILURE = 17;
export const HELLO = 18;
export const SESSION = 19;
export const KEY_LOG = 20;
export const OCSP_RESPONSE = 21;
export const RENEGOTIATION = 22;
