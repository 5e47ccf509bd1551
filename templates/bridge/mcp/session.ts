// One conversation with an MCP server over Streamable HTTP. The official client speaks the protocol,
// and this adds what a browser's page needs.

import { Client, SdkHttpError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { CallToolResult, Tool, VersionNegotiationMode } from "@modelcontextprotocol/client";

/** A call ends after this long without an answer or a sign of progress. */
const SILENCE_MS = 60_000;
const RECONNECTION = {
  initialReconnectionDelay: 1000,
  maxReconnectionDelay: 30_000,
  reconnectionDelayGrowFactor: 2,
  maxRetries: 10,
};

export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof SdkHttpError ? error.status : undefined;
}

export class Session {
  readonly #client: Client;
  readonly #transport: StreamableHTTPClientTransport;
  readonly #onListChanged: () => void;
  /** Fires `change` whenever `#wantsEvents` may have another value. */
  readonly #demand = new EventTarget();
  readonly #ended = new AbortController();
  #openCalls = 0;
  #hasListened = false;

  /** `onListChanged` is also called when a notice of a change may have been missed. */
  static async open(url: URL, onListChanged: () => void): Promise<Session> {
    const openAs = async (mode: VersionNegotiationMode) => {
      const session = new Session(url, mode, onListChanged);
      await session.#client.connect(session.#transport).catch((error: unknown) => {
        session.close();
        throw error;
      });
      return session;
    };
    // Nearly every server takes `initialize`. One that speaks only a later revision answers 400.
    return openAs("legacy").catch((error: unknown) => {
      if (httpStatusOf(error) !== 400) throw error;
      return openAs("auto");
    });
  }

  private constructor(url: URL, mode: VersionNegotiationMode, onListChanged: () => void) {
    this.#onListChanged = onListChanged;
    this.#client = new Client(
      { name: "toolsweep-bridge", version: "1" },
      {
        versionNegotiation: { mode },
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: onListChanged } },
      },
    );
    this.#transport = new StreamableHTTPClientTransport(url, {
      // With this mode the browser itself refuses a redirect to another origin.
      requestInit: { mode: "same-origin", credentials: "same-origin", cache: "no-store" },
      redirectPolicy: "follow",
      reconnectionOptions: RECONNECTION,
      fetch: (address, init) => this.#send(address, init ?? {}),
    });
    document.addEventListener("visibilitychange", () => this.#noteDemand(), {
      signal: this.#ended.signal,
    });
  }

  /** The server has forgotten this session, and so has not carried out the request. */
  isExpiry(error: unknown): boolean {
    return httpStatusOf(error) === 404 && this.#transport.sessionId !== undefined;
  }

  /** Of all pages. */
  async listTools(): Promise<Tool[]> {
    return (await this.#client.listTools(undefined, { cacheMode: "refresh" })).tools;
  }

  async call(
    name: string,
    input: Record<string, unknown>,
    signal?: AbortSignal,
  ): Promise<CallToolResult> {
    this.#openCalls++;
    this.#noteDemand();
    try {
      return await this.#client.callTool(
        { name, arguments: input },
        // A server reports progress only to a caller that listens for it.
        {
          ...(signal && { signal }),
          timeout: SILENCE_MS,
          resetTimeoutOnProgress: true,
          onprogress() {},
        },
      );
    } finally {
      this.#openCalls--;
      this.#noteDemand();
    }
  }

  /** Tells the server that the session is over, even while the page is going away. */
  end(): void {
    const close = () => this.close();
    this.#transport.terminateSession().then(close, close);
  }

  close(): void {
    this.#ended.abort();
    void this.#client.close();
  }

  #send(address: string | URL, init: RequestInit): Promise<Response> {
    if (init.method === "GET") return this.#listen(address, init);
    return fetch(address, init.method === "DELETE" ? { ...init, keepalive: true } : init);
  }

  /**
   * Opens the server's stream of events, but only for as long as it is wanted. A browser has six
   * HTTP/1.1 connections for a site, so six idle tabs would otherwise bring the site to a halt.
   */
  async #listen(address: string | URL, init: RequestInit): Promise<Response> {
    const stream = new AbortController();
    const signal = AbortSignal.any([stream.signal, ...(init.signal ? [init.signal] : [])]);
    await this.#untilDemandIs(true);
    void this.#untilDemandIs(false).then(() => stream.abort());
    const response = await fetch(address, { ...init, signal });
    if (this.#hasListened && (response.ok || response.status === 404)) this.#onListChanged();
    this.#hasListened ||= response.ok;
    return response;
  }

  /** A call's answer may have to be resumed on such a stream. */
  get #wantsEvents(): boolean {
    return !document.hidden || this.#openCalls > 0;
  }

  #noteDemand(): void {
    this.#demand.dispatchEvent(new Event("change"));
  }

  async #untilDemandIs(wanted: boolean): Promise<void> {
    while (this.#wantsEvents !== wanted) {
      await new Promise((resolve) =>
        this.#demand.addEventListener("change", resolve, { once: true }),
      );
    }
  }
}
