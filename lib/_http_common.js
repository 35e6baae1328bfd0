import { HTTPParser } from './internal/http/legacy_parser.js';
import { METHOD_NAMES } from './internal/http/server_link.js';
import { hasInvalidCharacter, isToken } from './internal/http/syntax.js';

export default {
  HTTPParser,
  methods: METHOD_NAMES,
  CRLF: '\r\n',
  _checkIsHttpToken: isToken,
  _checkInvalidHeaderChar: hasInvalidCharacter,
};
