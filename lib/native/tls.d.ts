import type { ByteStream } from 'native:stream';
import type { Certificate } from 'native:x509';

type Data = string | ArrayBufferView;

export interface Context {
  addRootCerts(): void;
  addCACert(pem: Data): void;
  addCRL(pem: Data): void;
  allowPartialChain(): void;
  setCert(pem: Data): void;
  setKey(pem: Data, passphrase?: Data): void;
  loadPKCS12(bundle: ArrayBufferView, passphrase?: Data): void;
  setMinVersion(version: number): void;
  setCiphers(list: string): void;
  setCipherSuites(list: string): void;
  setSigalgs(list: string): void;
  setECDHCurve(list: string): void;
  /** Without `pem`, OpenSSL chooses. Returns the size in bits, or zero. */
  setDHParam(pem?: Data): number;
  setOptions(options: number): void;
  setSessionIdContext(id: string): void;
  setSessionTimeout(seconds: number): void;
  setTicketKeys(keys: ArrayBufferView): void;
  cipherNames(): string[];
  identity(): [certificate?: ArrayBuffer, issuer?: ArrayBuffer];
}

export interface Hello {
  servername: string;
  sessionId: ArrayBuffer;
  protocols: ArrayBuffer;
  hasTicket: boolean;
  wantsOcsp: boolean;
}

export interface Connection extends ByteStream {
  attach(transport: ByteStream, earlyInput?: ArrayBufferView): void;
  begin(): void;
  useContext(context: Context, servername: string): void;
  setProtocols(protocols: ArrayBufferView): void;
  setSession(session: ArrayBufferView): void;
  usePreSharedKeys(
    source: (name: string | undefined, longestKey: number, longestIdentity: number) => unknown,
    hint?: string,
  ): boolean;
  setOcspResponse(response: ArrayBufferView): void;
  /** Pauses the handshake at the client's hello, until `answerHello`. */
  watchHello(): void;
  watchSessions(): void;
  watchKeys(): void;
  answerHello(): void;
  renegotiate(): void;
  verifyError(): (Error & { code: string }) | undefined;
  setVerifyMode(requestsCertificate: boolean, requiresIt: boolean): void;
  setServername(name: string): void;
  requestOcsp(): void;
  setMaxSendFragment(size: number): boolean;
  enableTrace(): void;
  getServername(): string | undefined;
  applicationProtocol(): string;
  getProtocol(): string;
  getCipher(): { name: string; standardName: string; version: string } | undefined;
  isSessionReused(): boolean;
  getSession(): ArrayBuffer | undefined;
  getTLSTicket(): ArrayBuffer | undefined;
  ownCertificate(): Certificate | undefined;
  peerChain(): [chain: Certificate[], endsInRoot: boolean];
  ephemeralKey(): { type?: string; name?: string; size?: number };
  finishedMessage(ofPeer: boolean): ArrayBuffer | undefined;
  getSharedSigalgs(): string[];
  exportKeyingMaterial(size: number, label: string, context?: ArrayBufferView): ArrayBuffer;
}

export function createContext(minVersion: number, maxVersion: number): Context;
export function createConnection(context: Context, isServer: boolean): Connection;
export function randomTicketKeys(): ArrayBuffer;
export function systemAuthorities(): string[];
export function extraAuthorities(): string[];
export function extraAuthoritiesProblem(): string | undefined;
export function replaceAuthorities(sources: ArrayBufferView[]): string[];
