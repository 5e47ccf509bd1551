// Keeps the page's proxies in step with the server's list of tools.

import type { CallToolResult, Tool } from "@modelcontextprotocol/client";

import type { ToolRegistry } from "../pack.js";
import { describeFailure, describeProxy, errorResult, isReadOnly } from "./proxy.js";
import { httpStatusOf, Session } from "./session.js";

interface Choice {
  allowed: string[];
  taken: string[];
}

export class ServerTools {
  /** The server turned the visitor away, so there are no tools until they sign in. */
  needsLogin = false;

  readonly #registry: ToolRegistry;
  readonly #url: URL;
  readonly #choice: Choice;
  /** By the JSON of the server's tool, so that one that changes is registered anew. */
  readonly #proxies = new Map<string, AbortController>();
  #session: Session | undefined;
  #lastRefresh: Promise<void> = Promise.resolve();
  #nextRefresh: Promise<void> | undefined;

  constructor(registry: ToolRegistry, url: URL, choice: Choice) {
    this.#registry = registry;
    this.#url = url;
    this.#choice = choice;
  }

  /** One at a time, so that an older list never replaces a newer one. Never rejects. */
  refresh(): Promise<void> {
    this.#nextRefresh ??= this.#lastRefresh.then(async () => {
      this.#nextRefresh = undefined;
      await this.#offer(await this.#fetchTools());
    });
    return (this.#lastRefresh = this.#nextRefresh);
  }

  leave(): void {
    this.#session?.end();
    this.#session = undefined;
  }

  /** None if they cannot be listed: a tool that was read-only may be so no longer. */
  async #fetchTools(): Promise<Tool[]> {
    const earlier = this.#session;
    try {
      this.#session ??= await Session.open(this.#url, () => void this.refresh());
      this.needsLogin = false;
      return await this.#session.listTools();
    } catch (error) {
      if (earlier?.isExpiry(error)) {
        this.#drop(earlier);
        return this.#fetchTools();
      }
      this.needsLogin = [401, 403].includes(httpStatusOf(error) ?? 0);
      if (this.needsLogin) this.#drop(this.#session);
      else console.warn(`WebMCP bridge: ${this.#url.pathname} lists no tools.`, error);
      return [];
    }
  }

  #drop(session: Session | undefined): void {
    session?.close();
    if (this.#session === session) this.#session = undefined;
  }

  async #offer(listed: Tool[]): Promise<void> {
    const { allowed, taken } = this.#choice;
    // A call names its tool, so one namesake that writes spoils the other.
    const withheld = listed.filter((tool) => !isReadOnly(tool) && !allowed.includes(tool.name));
    const closed = new Set([...taken, ...withheld.map(({ name }) => name)]);
    const wanted = new Map(
      listed
        .filter((tool) => !closed.has(tool.name) && !taken.includes(describeProxy(tool).name))
        .map((tool) => [JSON.stringify(tool), tool]),
    );
    for (const [key, registration] of this.#proxies) {
      if (wanted.has(key)) continue;
      registration.abort();
      this.#proxies.delete(key);
    }
    for (const [key, tool] of wanted) {
      if (!this.#proxies.has(key)) await this.#register(key, tool);
    }
  }

  async #register(key: string, tool: Tool): Promise<void> {
    const registration = new AbortController();
    this.#proxies.set(key, registration);
    try {
      await this.#registry.registerTool(
        {
          ...describeProxy(tool),
          execute: (input, options) =>
            this.#call(key, tool, input, options?.signal).catch((error) =>
              describeFailure(tool, error),
            ),
        },
        { signal: registration.signal },
      );
    } catch (error) {
      console.warn(`WebMCP bridge: the browser refused the tool ${tool.name}.`, error);
    }
  }

  /** Sends a call again only if the server has said that it did not carry it out. */
  async #call(
    key: string,
    tool: Tool,
    input: Record<string, unknown>,
    signal?: AbortSignal,
  ): Promise<CallToolResult> {
    for (let attempt = 1; ; attempt++) {
      if (!this.#session) await this.refresh();
      const session = this.#session;
      if (!session || !this.#proxies.has(key))
        return errorResult("The server no longer offers this tool. Nothing was done.");
      try {
        return await session.call(tool.name, input, signal);
      } catch (error) {
        if (httpStatusOf(error) === 401) void this.refresh();
        if (!session.isExpiry(error) || attempt > 1) throw error;
        this.#drop(session);
      }
    }
  }
}
