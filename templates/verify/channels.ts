// The ways out of a page that DevTools cannot stop or does not show: sockets, workers, databases
// and whatever a service worker answers.

import { nativeNow } from "./clock.js";

type Method = (this: never, ...given: never[]) => unknown;

/** How long a socket or worker gets to reply, and how long after a message another may follow. */
const REPLY_MS = 1000;
const FOLLOW_MS = 80;
/** Development servers talk to their pages too. */
const HOT_RELOAD = /vite-(hmr|ping)|webpack-hmr|_next\/hmr|ng-cli-ws|livereload|sockjs-node/;

export const channels = {
  /** Counts the requests that scripts have begun. */
  requests: 0,
  /** Something may happen in this page at a time that no timer and no request foretells. */
  used: false,
  database: false,
};

let open = 0;
let expectedUntil = 0;
let sealed = false;
const held: ((allowed: boolean) => void)[] = [];

/** Whether something is under way out of sight, which only real time can bring to an end. */
export function isWaiting(): boolean {
  return open > 0 || nativeNow() < expectedUntil;
}

function expect(milliseconds: number): void {
  channels.used = true;
  expectedUntil = nativeNow() + milliseconds;
}

/** Returns what ends it. */
function begin(): () => void {
  channels.used = true;
  open++;
  let ended = false;
  return () => {
    if (!ended) open--;
    ended = true;
  };
}

function wrap<Self, Given extends unknown[]>(
  owner: object,
  name: string,
  replacement: (self: Self, given: Given, proceed: () => unknown) => unknown,
): void {
  const methods = owner as Record<string, Method>;
  methods[name] = new Proxy(methods[name] as Method, {
    apply: (method, self, given) =>
      replacement(self, given as Given, () => Reflect.apply(method, self, given)),
  });
}

/** Calls `then` with each new instance of a global class. */
export function onNew<T>(name: string, then: (instance: T, given: unknown[]) => void): void {
  const globals = window as unknown as Record<string, new () => object>;
  globals[name] = new Proxy(globals[name] as new () => object, {
    construct(target, given, kind) {
      const instance = Reflect.construct(target, given, kind);
      then(instance, given);
      return instance;
    },
  });
}

/** The verifier's answer to the oldest question. */
export function release(allowed: boolean): void {
  held.shift()?.(allowed);
}

/** Nothing leaves by a socket after this. */
export function sealChannels(): void {
  sealed = true;
}

type Ask = (method: string, url: unknown, body: unknown, then: (allowed: boolean) => void) => void;

function watchSockets(ask: Ask): void {
  const watched = new WeakSet<WebSocket>();
  onNew<WebSocket>("WebSocket", (socket, given) => {
    if (HOT_RELOAD.test(String(given))) return;
    watched.add(socket);
    const end = begin();
    socket.addEventListener("close", end);
    socket.addEventListener("open", () => (end(), expect(FOLLOW_MS)));
    socket.addEventListener("message", () => expect(FOLLOW_MS));
  });
  wrap<WebSocket, [unknown]>(WebSocket.prototype, "send", (socket, given, proceed) => {
    if (!watched.has(socket) || socket.readyState !== WebSocket.OPEN) return proceed();
    let text = given[0];
    if (text instanceof ArrayBuffer || ArrayBuffer.isView(text)) {
      text = new TextDecoder().decode(text);
      // The caller may use its buffer again at once.
      given[0] = structuredClone(given[0]);
    }
    return ask("WS", socket.url.replace(/^ws/, "http"), text, (allowed) => {
      if (!allowed || sealed) return;
      expect(REPLY_MS);
      proceed();
    });
  });
  // It must not overtake the messages that are being held.
  wrap(WebSocket.prototype, "close", (_socket, _given, proceed) =>
    held[0] ? ask("", "", "", proceed) : proceed(),
  );
  onNew<EventSource>("EventSource", (source, given) => {
    if (HOT_RELOAD.test(String(given))) return;
    expect(FOLLOW_MS);
    source.addEventListener("message", () => expect(FOLLOW_MS));
  });
}

/** A service worker gets a request before DevTools can stop it, so a write is asked about first. */
function watchRequests(ask: Ask): void {
  const mustAsk = (method: string) =>
    !!navigator.serviceWorker?.controller && !/^(GET|HEAD|OPTIONS)$/i.test(method);

  wrap<unknown, [Request, RequestInit?]>(window, "fetch", (_self, [resource, init], proceed) => {
    channels.requests++;
    const method = init?.method ?? resource?.method ?? "GET";
    const sent = mustAsk(method)
      ? new Promise((resolve) =>
          ask(method, resource.url ?? resource, init?.body, () => resolve(proceed())),
        )
      : proceed();
    return (sent as Promise<Response>).then((response) => {
      // DevTools reports the end and the body of a response only once somebody has read it.
      if (!response.headers.get("content-type")?.includes("stream"))
        response.clone().arrayBuffer().catch(String);
      return response;
    });
  });

  const targets = new WeakMap<XMLHttpRequest, [string, string, boolean?]>();
  const xhr = XMLHttpRequest.prototype;
  wrap<XMLHttpRequest, [string, string, boolean?]>(xhr, "open", (request, given, proceed) => {
    targets.set(request, given);
    return proceed();
  });
  wrap<XMLHttpRequest, [unknown]>(xhr, "send", (request, [body], proceed) => {
    channels.requests++;
    const [method = "GET", url, isAsync] = targets.get(request) ?? [];
    return mustAsk(method) && isAsync !== false ? ask(method, url, body, proceed) : proceed();
  });
}

function watchWorkers(): void {
  const expectReply = (_self: unknown, _given: unknown[], proceed: () => unknown) => {
    expect(REPLY_MS);
    return proceed();
  };
  const untilSettled = (_self: unknown, _given: unknown[], proceed: () => unknown) =>
    (proceed() as Promise<unknown>).finally(begin());

  onNew<Worker>("Worker", (worker) => {
    expect(FOLLOW_MS);
    worker.addEventListener("message", () => expect(FOLLOW_MS));
  });
  wrap(Worker.prototype, "postMessage", expectReply);
  if (!isSecureContext) return;
  wrap(ServiceWorker.prototype, "postMessage", expectReply);
  wrap(ServiceWorkerContainer.prototype, "register", untilSettled);
  navigator.serviceWorker.addEventListener("message", () => expect(FOLLOW_MS));
  for (const name of ["digest", "encrypt", "decrypt", "sign", "deriveKey", "deriveBits"])
    wrap(SubtleCrypto.prototype, name, untilSettled);
}

function watchDatabases(): void {
  const untilEvent = (types: string[]) => (_self: unknown, _given: [], proceed: () => unknown) => {
    const target = proceed() as EventTarget;
    const end = begin();
    channels.database = true;
    for (const type of types) target.addEventListener(type, end);
    return target;
  };
  wrap(IDBFactory.prototype, "open", untilEvent(["success", "error", "blocked"]));
  wrap(IDBDatabase.prototype, "transaction", untilEvent(["complete", "abort"]));
}

/** The browser lists a tool only once its registration has gone through. */
function watchRegistrations(): void {
  const { ModelContext } = window as { ModelContext?: { prototype: object } };
  if (!ModelContext) return;
  wrap(ModelContext.prototype, "registerTool", (_self, _given, proceed) => {
    const registered = Promise.resolve(proceed());
    open++;
    return registered.finally(() => open--);
  });
}

/** `tell` reaches the verifier, which answers each message by calling `release`. */
export function watchChannels(tell: (message: string) => void): void {
  const ask: Ask = (method, url, body, then) => {
    held.push(then);
    const address = new URL(String(url), document.baseURI).href;
    tell(JSON.stringify({ method, url: address, postData: typeof body === "string" ? body : "" }));
  };
  watchSockets(ask);
  watchRequests(ask);
  watchWorkers();
  watchDatabases();
  watchRegistrations();
}
