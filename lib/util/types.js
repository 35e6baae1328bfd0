import * as types from '../internal/util/types.js';

export default Object.fromEntries(Object.entries(types).filter(([name]) => name.startsWith('is')));
