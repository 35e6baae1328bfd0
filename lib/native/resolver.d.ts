export function configureRequire(extensions: string[], conditions: string[]): void;
export function findIn(request: string, folders: string[], keepsLinks: boolean): string | undefined;
export function findInOwnPackage(
  request: string,
  parentFile: string,
  keepsLinks: boolean,
): string | undefined;
export function resolveImport(
  specifier: string,
  parentUrl: string,
  conditions: readonly string[],
  keepsLinks: boolean,
): string;
export function packageType(file: string): 'module' | 'commonjs' | undefined;
export function packageFile(file: string): string | undefined;
export function readSource(file: string): string;
export function absolutePath(path: string): string;
export function pathToUrl(path: string): string;
export function urlToPath(url: string): string;
