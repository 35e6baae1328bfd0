import { finishedPromise } from '../internal/stream/finished.js';
import { pipelinePromise } from '../internal/stream/pipeline.js';

export default { finished: finishedPromise, pipeline: pipelinePromise };
