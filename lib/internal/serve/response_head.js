import { STRIDE } from '../fetch/header_list.js';
import { dateLine } from '../http/date_line.js';
import { STATUS_CODES, statusLine } from '../http/status_codes.js';

/** @import { ResponseState } from '../fetch/response.js' */

let latest = { firstLine: '', type: '', date: '', text: '' };

/**
 * Responses without headers of their own mostly have the head of the one before.
 * @type {(firstLine: string, type: string, date: string) => string}
 */
function plainHead(firstLine, type, date) {
  if (firstLine !== latest.firstLine || type !== latest.type || date !== latest.date) {
    const text = [firstLine, type && `content-type: ${type}\r\n`, date].join('');
    latest = { firstLine, type, date, text };
  }
  return latest.text;
}

/**
 * The status line and the headers of a response, but for those about framing and the connection,
 * which are the server's to write.
 * @param {ResponseState} response
 */
export function responseHead(response) {
  const { status, impliedType } = response;
  let head = statusLine(status, response.statusText || (STATUS_CODES[status] ?? ''));
  if (response.list === null && response.block === '') {
    return plainHead(head, impliedType, dateLine());
  }

  const list = response.headerList();
  let hasDate = false;
  for (let index = 0; index < list.length; index += STRIDE) {
    const key = list[index];
    if (key === 'content-length' || key === 'transfer-encoding') continue;
    if (key === 'connection' || key === 'keep-alive') continue;
    if (key === 'content-encoding' && response.wasDecoded) continue;
    if (key === 'date') hasDate = true;
    head += `${list[index + 1]}: ${list[index + 2]}\r\n`;
  }
  return hasDate ? head : head + dateLine();
}
