/** One of the constants in internal/util/kinds.js. */
export function kindOf(value: unknown): number;
/** The state is 0 while pending, 1 when fulfilled and 2 when rejected. */
export function promiseDetails(promise: object): [state: number, result: unknown];
/** Both are null once the proxy is revoked. */
export function proxyDetails(proxy: object): [target: any, handler: any];
/** What a weak collection holds or an iterator has left, with keys and values alternating if paired. */
export function previewEntries(object: object): [entries: unknown[], hasPairs: boolean];
/** The own keys that are not array indices, symbols included. */
export function namedKeys(object: object, withHidden: boolean): (string | symbol)[];
export function constructorName(object: object): string;

export function isAnyArrayBuffer(value: unknown): value is ArrayBufferLike;
export function isArgumentsObject(value: unknown): boolean;
export function isArrayBuffer(value: unknown): value is ArrayBuffer;
export function isAsyncFunction(value: unknown): boolean;
export function isBigIntObject(value: unknown): boolean;
export function isBooleanObject(value: unknown): boolean;
export function isBoxedPrimitive(value: unknown): boolean;
export function isDataView(value: unknown): value is DataView;
export function isDate(value: unknown): value is Date;
export function isExternal(value: unknown): boolean;
export function isGeneratorFunction(value: unknown): boolean;
export function isGeneratorObject(value: unknown): boolean;
export function isMap(value: unknown): value is Map<any, any>;
export function isMapIterator(value: unknown): boolean;
export function isModuleNamespaceObject(value: unknown): boolean;
export function isNativeError(value: unknown): value is Error;
export function isNumberObject(value: unknown): boolean;
export function isPromise(value: unknown): value is Promise<any>;
export function isProxy(value: unknown): boolean;
export function isRegExp(value: unknown): value is RegExp;
export function isSet(value: unknown): value is Set<any>;
export function isSetIterator(value: unknown): boolean;
export function isSharedArrayBuffer(value: unknown): value is SharedArrayBuffer;
export function isStringObject(value: unknown): boolean;
export function isSymbolObject(value: unknown): boolean;
export function isWeakMap(value: unknown): value is WeakMap<any, any>;
export function isWeakSet(value: unknown): value is WeakSet<any>;
