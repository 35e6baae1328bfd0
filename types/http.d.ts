/** An HTTP server that turns a `Request` into a `Response`. Times are in milliseconds. */
declare module 'devir:http' {
  export interface Client {
    readonly remoteAddress: string | undefined;
    readonly remotePort: number | undefined;
  }

  export interface ServeOptions {
    fetch(request: Request, client: Client): Response | Promise<Response>;
    /** An IP address, or "localhost". "0.0.0.0" by default. */
    hostname?: string;
    /** 3000 by default; 0 picks a free port. */
    port?: number;
    /** Serves HTTPS, with the options of `tls.createServer`. */
    tls?: object;
    /** Gives the response when `fetch` fails. */
    onError?(error: unknown): Response | Promise<Response>;
    /** Aborting it calls `close()`. */
    signal?: AbortSignal;
    reusePort?: boolean;
    maxHeaderSize?: number;
    headersTimeout?: number;
    requestTimeout?: number;
    keepAliveTimeout?: number;
  }

  export interface Server extends AsyncDisposable {
    readonly hostname: string;
    readonly port: number;
    readonly url: string;
    /** Resolves when the last connection has gone. */
    readonly closed: Promise<void>;
    /** Stops listening and lets requests finish, or with `force` drops them. */
    close(options?: { force?: boolean }): Promise<void>;
    ref(): this;
    unref(): this;
  }

  /** Listens before it returns, and throws if it cannot. */
  export function serve(options: ServeOptions): Server;
}
