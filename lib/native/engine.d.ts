// What V8 has beyond the language, and the npm packages that the build embeds.

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
  prepareStackTrace?: (error: any, sites: any[]) => unknown;
  stackTraceLimit: number;
}

declare const WebAssembly: any;

declare module 'vendor:*' {
  const exported: any;
  export default exported;
}
