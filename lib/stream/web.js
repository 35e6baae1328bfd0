import { defineLazyProperty } from '../internal/lazy_property.js';
import * as classes from '../internal/web_streams/globals.js';
import defer * as compression from '../internal/zlib/web_streams.js';

const web = { ...classes };
defineLazyProperty(web, 'CompressionStream', () => compression.CompressionStream);
defineLazyProperty(web, 'DecompressionStream', () => compression.DecompressionStream);

export default web;
