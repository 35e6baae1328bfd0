type Loader = (id: string) => any;

export function compile(id: string, eagerly: boolean): (load: Loader, defer: Loader) => object;
export function loadBinding(name: string): object;
export function moduleIds(): string[];
export function engineExtras(): {
  getContinuationPreservedEmbedderData(): any;
  setContinuationPreservedEmbedderData(data: unknown): void;
};
export function defineLazyProperty(object: object, name: PropertyKey, enumerable: boolean): void;
