// What `kindOf` answers, in the order of `kKinds` in src/bindings/util/types_binding.cc.

export const ORDINARY = 0;
export const PROXY = 1;
export const ARRAY = 2;
export const FUNCTION = 3;
export const ERROR = 4;
export const MAP = 5;
export const SET = 6;
export const DATE = 7;
export const REGEXP = 8;
export const TYPED_ARRAY = 9;
export const DATA_VIEW = 10;
export const ARRAY_BUFFER = 11;
export const SHARED_ARRAY_BUFFER = 12;
export const PROMISE = 13;
export const WEAK_MAP = 14;
export const WEAK_SET = 15;
export const MAP_ITERATOR = 16;
export const SET_ITERATOR = 17;
export const NUMBER = 18;
export const STRING = 19;
export const BOOLEAN = 20;
export const BIGINT = 21;
export const SYMBOL = 22;
export const ARGUMENTS = 23;
export const EXTERNAL = 24;
export const MODULE = 25;

/** @type {Map<number, any>} The classes of the objects that wrap a primitive. */
export const BOX_TYPES = new Map(
  /** @type {[number, any][]} */ ([
    [NUMBER, Number],
    [STRING, String],
    [BOOLEAN, Boolean],
    [BIGINT, BigInt],
    [SYMBOL, Symbol],
  ]),
);
