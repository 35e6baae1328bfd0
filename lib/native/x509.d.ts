import type { Bytes, Data } from '../internal/crypto/types.js';
import type { Key } from './key.js';

export type Certificate = object;
export type NamePart = [type: string, value: string];

export function parse(encoded: Data): Certificate;
export function derOf(certificate: Certificate): ArrayBuffer;
export function nameText(certificate: Certificate, ofIssuer: boolean): string;
export function nameAttributes(certificate: Certificate, ofIssuer: boolean): NamePart[];
export function alternativeNames(certificate: Certificate): NamePart[] | undefined;
export function informationAccess(certificate: Certificate): NamePart[] | undefined;
export function validity(certificate: Certificate, end: boolean): [text: string, seconds?: number];
export function serialNumber(certificate: Certificate): string;
export function extendedKeyUsage(certificate: Certificate): string[] | undefined;
export function signatureAlgorithm(
  certificate: Certificate,
): [name: string | undefined, oid: string];
export function publicKey(certificate: Certificate): Key;
export function isAuthority(certificate: Certificate): boolean;
export function matchHost(
  certificate: Certificate,
  host: string,
  flags: number,
): string | undefined;
export function matchesEmail(certificate: Certificate, email: string, flags: number): boolean;
export function matchesAddress(certificate: Certificate, address: string): boolean;
export function isIssuedBy(certificate: Certificate, issuer: Certificate): boolean;
export function hasPrivateKey(certificate: Certificate, key: Key): boolean;
export function isSignedBy(certificate: Certificate, key: Key): boolean;
export function parsePkcs12(
  der: Bytes,
  passphrase: string,
): [key: Key | undefined, certificate: Certificate | undefined, others: Certificate[]];
export function readSpkac(
  encoded: Data,
): { key: Key; challenge: ArrayBuffer; isAuthentic: boolean } | undefined;

export const ALWAYS_CHECK_SUBJECT: number;
export const NEVER_CHECK_SUBJECT: number;
export const NO_WILDCARDS: number;
export const NO_PARTIAL_WILDCARDS: number;
export const MULTI_LABEL_WILDCARDS: number;
export const SINGLE_LABEL_SUBDOMAINS: number;
