export {
  ReadableByteStreamController,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
} from './controllers.js';
export { ReadableStream } from './readable.js';
export { ReadableStreamBYOBReader, ReadableStreamDefaultReader } from './readers.js';
export { ByteLengthQueuingStrategy, CountQueuingStrategy } from './strategies.js';
export { TextDecoderStream, TextEncoderStream } from './text.js';
export { TransformStream, TransformStreamDefaultController } from './transform.js';
export {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} from './writable.js';
