import { invalidArgValue, missingArgs } from '../errors.js';
import { validateAbortSignal, validateObject } from '../validators.js';
import { addAbortSignal } from './abort_signal.js';
import { Duplex } from './duplex.js';
import { toDuplex } from './duplex_from.js';
import { finished } from './finished.js';
import { JoinedDuplex } from './joined_duplex.js';
import { pipeline } from './pipeline.js';
import { Readable } from './readable.js';
import * as status from './status.js';
import { Writable } from './writable.js';

/** @type {(stage: any, index: number, stages: any[]) => any} */
function toStage(stage, index, stages) {
  const [isFirst, isLast] = [index === 0, index === stages.length - 1];
  if (!isFirst && !isLast && !status.isNodeStream(stage) && !status.isWebStream(stage))
    return stage;

  let stream = stage;
  if (status.isWebTransform(stage)) stream = Duplex.fromWeb(stage, { objectMode: true });
  else if (status.isWebReadable(stage)) stream = Readable.fromWeb(stage, { objectMode: true });
  else if (status.isWebWritable(stage)) stream = Writable.fromWeb(stage, { objectMode: true });
  else if (!status.isNodeStream(stage)) stream = toDuplex(stage, `streams[${index}]`);

  if (!isLast && !status.isReadable(stream)) {
    throw invalidArgValue(`streams[${index}]`, stage, 'must be readable');
  }
  if (!isFirst && !status.isWritable(stream)) {
    throw invalidArgValue(`streams[${index}]`, stage, 'must be writable');
  }
  return stream;
}

/**
 * Makes one duplex that writes to the first stage and reads from the last.
 * @param {...any} given
 */
export function compose(...given) {
  if (given.length === 0) throw missingArgs('streams');
  if (given.length === 1) return toDuplex(given[0], 'body');
  const stages = given.map(toStage);
  const [head, tail] = [stages[0], stages.at(-1)];
  const input = status.isWritable(head) ? head : undefined;
  const output = status.isReadable(tail) ? tail : undefined;
  const duplex = new JoinedDuplex(input, output);
  pipeline(stages, (/** @type {unknown} */ error) => duplex.reportOver(error));
  finished(tail, { readable: false }, (error) => {
    if (!error) duplex.reportFinish();
  });
  // The pipeline lets go of its last stage once all is written to it.
  output?.on('error', (/** @type {unknown} */ error) => duplex.destroy(error));
  return duplex;
}

/** @type {(source: any, stage: any, options?: { signal?: any }) => any} */
export function composeWith(source, stage, options) {
  if (options != null) validateObject(options, 'options');
  if (options?.signal != null) validateAbortSignal(options.signal, 'options.signal');
  const composed = compose(source, stage);
  return options?.signal ? addAbortSignal(options.signal, composed) : composed;
}
