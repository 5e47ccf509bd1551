import type { Browser, BrowserContext, Page, Request, Route } from "@playwright/test";

import { endsWithPattern } from "./contract.js";
import { PAGE_HELPERS } from "./data.js";
import { portOf, type Site } from "./server.js";
import type { Schema, Values } from "./types.js";

// ---- A tab, and the browser's own WebMCP in it

export interface Registered {
  name: string;
  frameId: string;
  inputSchema: Schema | string;
  annotations?: Record<string, boolean>;
}

/** `completed` says only that the tool returned. A page that navigates answers with an array. */
export interface Reply {
  completed: boolean;
  output: Values | string | undefined;
}

/** What a page shows, as "text:…", "state:…" and "notice:…", and what it has stored. */
export interface View {
  facts: string[];
  stored: string;
}

/** What becomes of a write request: it is sent, stopped, or answered with HTTP 500. */
export type Writes = "send" | "block" | "fail";

interface DevTools {
  send<Result>(method: string, params?: object): Promise<Result>;
  on<Params>(event: string, listener: (params: Params) => void): void;
}

const CALL_MS = 30_000;
const SEARCHES = /(\/_?(search|autocomplete|lookup)|\w\.(search|list|info))\/?$/;

function parsed(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

export function summaryOf(request: Request): string {
  return `${request.method()} ${new URL(request.url()).pathname}`;
}

export function identityOf(request: Request): string {
  return `${request.method()} ${request.url()} ${request.postData()}`;
}

export function schemaOf(registered: Registered): Schema {
  return parsed(registered.inputSchema) as Schema;
}

export class Tab {
  readonly site: Site;
  readonly page: Page;
  readonly tools = new Map<string, Registered>();
  /** What the page asked for by itself when it was last loaded. */
  loadRequests: Request[] = [];
  status = 0;
  wasUnauthorized = false;

  private readonly devtools: DevTools;
  private readonly replies = new Map<string, Reply>();
  /** With the time until which each is waited for. */
  private readonly inFlight = new Map<Request, number>();
  private requests: Request[] = [];

  private constructor(site: Site, page: Page, devtools: DevTools) {
    this.site = site;
    this.page = page;
    this.devtools = devtools;
  }

  /** It has cookies and storage of its own, and reaches only the app's declared origins. */
  static async open(browser: Browser, site: Site, storageState?: object): Promise<Tab> {
    const origins = [site.baseUrl, ...(site.app.backendOrigins ?? [])].map((url) => new URL(url));
    const exempt = ["<-loopback>", ...origins.map((url) => `${url.hostname}:${portOf(url)}`)];
    const context = await browser.newContext({
      proxy: { server: "http://nowhere.invalid", bypass: exempt.join() },
      viewport: { width: 1366, height: 900 },
      storageState: (storageState ?? {}) as Awaited<ReturnType<BrowserContext["storageState"]>>,
    });
    await context.addInitScript(`globalThis[Symbol.for("webmcp.spec")] = ${PAGE_HELPERS};`);
    const page = await context.newPage();
    const tab = new Tab(site, page, (await context.newCDPSession(page)) as DevTools);
    await tab.listen();
    return tab;
  }

  private async listen(): Promise<void> {
    const { page, devtools, tools, replies, inFlight } = this;
    page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
    page.context().on("request", (request) => {
      // A service worker's request repeats the page's.
      if (!request.serviceWorker()) this.requests.push(request);
      inFlight.set(request, Date.now() + 10_000);
    });
    page.on("response", (response) => {
      this.wasUnauthorized ||= response.status() === 401;
      // A stream never finishes, and neither does an answer that the page does not read.
      if (inFlight.has(response.request())) inFlight.set(response.request(), Date.now() + 500);
    });
    page.context().on("requestfinished", (request) => inFlight.delete(request));
    page.context().on("requestfailed", (request) => inFlight.delete(request));

    type Change = { tools: Registered[] };
    devtools.on<Change>("WebMCP.toolsAdded", (change) => {
      for (const tool of change.tools) tools.set(tool.name, tool);
    });
    devtools.on<Change>("WebMCP.toolsRemoved", (change) => {
      for (const tool of change.tools) tools.delete(tool.name);
    });
    // The browser reports neither the tools nor the requests of the old document as gone.
    devtools.on<{ frame: { parentId?: string } }>("Page.frameNavigated", ({ frame }) => {
      if (frame.parentId) return;
      tools.clear();
      inFlight.clear();
    });
    type Response = { invocationId: string; status: string; output: unknown; errorText?: string };
    devtools.on<Response>("WebMCP.toolResponded", ({ invocationId, status, output, errorText }) => {
      const reply = { completed: status === "Completed", output: parsed(output ?? errorText) };
      // A tool that navigates is answered twice, and the first answer is its own.
      if (!replies.has(invocationId)) replies.set(invocationId, reply as Reply);
    });
    await devtools.send("Page.enable");
    // This pack of the edge bridge talks to its server by POST, which would count as a tool's write.
    await devtools.send("Network.enable");
    await devtools.send("Network.setBlockedURLs", {
      urls: ["*/.webmcp/packs/mcp-server-client.js"],
    });
    await devtools.send("WebMCP.enable").catch(() => {
      throw new Error("This browser has no WebMCP. Set WEBMCP_BROWSER to Chromium 156 or later.");
    });
  }

  /** The first truthy result of `probe`, or its last one once the time is up. */
  async until<T>(probe: () => T | Promise<T>, milliseconds: number): Promise<T> {
    for (const deadline = Date.now() + milliseconds; ;) {
      const result = await probe();
      if (result || Date.now() > deadline) return result;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  /** Calls one of PAGE_HELPERS, exactly once. */
  act<Result>(helper: string, ...values: unknown[]): Promise<Result> {
    const call = `globalThis[Symbol.for("webmcp.spec")].${helper}(...${JSON.stringify(values)})`;
    return this.page.evaluate<Result>(call);
  }

  /** Calls a helper that only looks. If the page reloads meanwhile, asks the new one. */
  ask<Result>(helper: string, ...values: unknown[]): Promise<Result> {
    return this.act<Result>(helper, ...values).catch(async () => {
      await this.settle();
      return this.act<Result>(helper, ...values);
    });
  }

  /** Waits until the requests have ended and the page stands still. Streams are not waited for. */
  async settle(): Promise<void> {
    const isAwaited = ([request, deadline]: [Request, number]) =>
      !["eventsource", "media"].includes(request.resourceType()) && Date.now() < deadline;
    const isIdle = () => !Array.from(this.inFlight).some(isAwaited);
    for (let round = 0; round < 10; round++) {
      await this.until(isIdle, CALL_MS);
      await this.page.waitForLoadState();
      const seen = this.requests.length;
      const stood = await this.act("quiet", 120, 600).then(
        () => true,
        () => false,
      );
      if (stood && seen === this.requests.length && isIdle()) return;
    }
  }

  urlOf(place: string): string {
    return /^https?:/.test(place) ? place : this.site.baseUrl + place;
  }

  /** The path below baseUrl, with a hash router's fragment. */
  placeOf(url = this.page.url()): string {
    const { origin, pathname, hash } = new URL(url);
    const plain = origin + pathname + (/^#!?\//.test(hash) ? hash.split("?")[0] : "");
    return plain.startsWith(this.site.baseUrl) ? plain.slice(this.site.baseUrl.length) || "/" : "";
  }

  async load(place: string): Promise<void> {
    // Going to a fragment of the current document would load nothing.
    if (place.includes("#")) await this.page.goto("about:blank");
    this.requests = [];
    this.wasUnauthorized = false;
    this.status = (await this.page.goto(this.urlOf(place)))?.status() ?? 0;
    await this.settle();
    const isDrawn = async () => !(await this.ask<{ blank: boolean }>("overview")).blank;
    const isDue = this.status < 400 && !(await isDrawn());
    if (isDue && (await this.until(isDrawn, 8000))) await this.settle();
    this.loadRequests = [...this.requests];
  }

  /** Calls a tool as an agent does. */
  async invoke(name: string, input: unknown): Promise<Reply> {
    const tool = await this.until(() => this.tools.get(name), 3000);
    if (!tool) throw new Error(`${name} is no longer registered`);
    const call = { frameId: tool.frameId, toolName: name, input };
    const started = await this.devtools.send<{ invocationId: string }>("WebMCP.invokeTool", call);
    const reply = await this.until(() => this.replies.get(started.invocationId), CALL_MS);
    return reply ?? { completed: false, output: "no answer" };
  }

  /** Anything but GET, HEAD, OPTIONS, a search and a GraphQL query. */
  isWrite(request: Request): boolean {
    const summary = summaryOf(request);
    const declares = (entry: string) => {
      const [method = "", path = ""] = entry.split(/ +/);
      return method.toUpperCase() === request.method() && endsWithPattern(summary, path);
    };
    if (/^(GET|HEAD|OPTIONS) /.test(summary) || this.site.app.readRequests?.some(declares))
      return false;
    if (request.method() === "POST" && SEARCHES.test(summary))
      return /setting|config|pref|admin|saved|histor/i.test(summary);
    const operations = [parsed(request.postData())].flat() as ({ query?: string } | null)[];
    const isQuery = (query = "") =>
      /^\s*((query|fragment)\b[^]*)?\{/.test(query) && !/\bmutation\b/.test(query);
    return !operations[0] || !operations.every((operation) => isQuery(operation?.query));
  }

  /**
   * Runs `action` and lets the page settle, for at least `watchMs` in all. The writes in the result
   * leave out those that the page also makes by itself.
   */
  async observe<Result>(fate: Writes, action: () => Promise<Result>, watchMs = 0) {
    const intercept = (route: Route) =>
      !this.isWrite(route.request())
        ? route.fallback()
        : fate === "block"
          ? route.abort()
          : route.fulfill({ status: 500, json: { message: "Forced by webmcp.spec.ts" } });
    const earlier = this.requests.length;
    const own = new Set(this.loadRequests.map(identityOf));
    const isNewWrite = (request: Request) => this.isWrite(request) && !own.has(identityOf(request));
    const writes = () => this.requests.slice(earlier).filter(isNewWrite);
    const end = Date.now() + watchMs;

    if (fate !== "send") await this.page.context().route("**/*", intercept);
    try {
      const result = await action();
      await this.until(() => writes()[0], end - Date.now());
      await this.settle();
      return { result, requests: this.requests.slice(earlier), writes: writes() };
    } finally {
      await this.page.context().unrouteAll({ behavior: "wait" });
    }
  }
}
