// The headers of a response.

import * as native from 'native:http2';
import { dateLine } from '../http/date_line.js';
import { END_STREAM } from './constants.js';
import { http2Error, protocolError } from './errors.js';
import { addField, copyHeaders, fieldOf, packFields, RESPONSE_PSEUDO } from './fields.js';
import { serverChannels } from './shared.js';

/** @import { Headers } from './fields.js' */
/** @import { StreamCore } from './stream_core.js' */

/** @type {(status: number) => boolean} */
export const forbidsBody = (status) => status === 204 || status === 205 || status === 304;

let [line, date] = ['', ''];

function currentDate() {
  const now = dateLine();
  if (now !== line) [line, date] = [now, now.slice('Date: '.length).trimEnd()];
  return date;
}

/** @param {StreamCore} core */
export function validateCanRespond(core) {
  if (core.stream.destroyed || core.isClosed) throw http2Error('INVALID_STREAM');
  if (core.sentHeaders !== undefined) throw http2Error('HEADERS_SENT');
}

/**
 * A copy of the headers, with a status and a date.
 * @param {unknown} given
 * @param {{ sendDate?: unknown }} options
 */
export function responseHeaders(given, { sendDate }) {
  const headers = copyHeaders(given, true);
  const stated = fieldOf(headers, ':status');
  const status = stated | 0 || 200;
  if (status < 200 || status > 599) throw http2Error('STATUS_INVALID', status);
  if (stated === undefined || !Array.isArray(headers)) addField(headers, ':status', status);
  if ((sendDate ?? true) && (fieldOf(headers, 'date') ?? undefined) === undefined) {
    addField(headers, 'date', currentDate());
  }
  return headers;
}

/**
 * @param {StreamCore} core
 * @param {Headers} headers
 * @param {{ endStream?: unknown, waitForTrailers?: unknown }} options
 */
export function sendHead(core, headers, options) {
  const fields = packFields(headers, RESPONSE_PSEUDO, core.session.isStrict);
  const isBare = core.isHead || forbidsBody(Number(fieldOf(headers, ':status')));
  const hasBody = !isBare && !options.endStream;
  core.sentHeaders = headers;
  core.awaitsTrailers = hasBody && Boolean(options.waitForTrailers);
  core.touch();
  const { stream } = core;
  const status = native.respond(core.connection, core.id, fields, hasBody);
  if (status < 0) return void stream.destroy(protocolError(status));
  if (!hasBody) {
    core.hasLocalEnded = true;
    stream.end();
  }
  const { finish } = serverChannels;
  if (finish.hasSubscribers)
    finish.publish({ stream, headers: stream.sentHeaders, flags: hasBody ? 0 : END_STREAM });
}
