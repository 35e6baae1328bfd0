// The async context is what AsyncLocalStorage stores. V8 carries it through promises; a queue of
// callbacks saves it with each one. It is undefined outside any store.

import * as native from 'native:library';

const extras = native.engineExtras();

export const getAsyncContext = extras.getContinuationPreservedEmbedderData;
export const setAsyncContext = extras.setContinuationPreservedEmbedderData;
