/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

export interface Exchange {
  /** "?" for a request that was seen only once it had ended. */
  method: string;
  url: URL;
  isWrite: boolean;
  /** Undefined while in flight, and 0 if no answer came. */
  status?: number;
  /** Why it did not succeed, even where the status says that it did. */
  error?: string | undefined;
}

export interface RequestWatch {
  exchanges: Exchange[];
  stop(): void;
}

interface Body {
  query?: unknown;
  errors?: unknown;
  error?: unknown;
  message?: unknown;
  type?: unknown;
  ok?: unknown;
  success?: unknown;
}

/** The JSON objects in a body, which has several if requests are batched. */
function objectsIn(body: unknown): Body[] {
  try {
    return [].concat(typeof body === "string" ? JSON.parse(body) : []).filter(Boolean);
  } catch {
    return [];
  }
}

function isGraphQlQuery(body: unknown): boolean {
  const operations = objectsIn(body);
  const reads = ({ query }: Body) =>
    /^\s*(query\b[^]*|fragment\b[^]*)?\{/.test(String(query)) &&
    !/\bmutation\b/.test(String(query));
  return operations.length > 0 && operations.every(reads);
}

/** HTTP 200 is not success: GraphQL, SvelteKit and many JSON APIs report failure in the body. */
export function errorIn(status: number, body: unknown): string | undefined {
  const objects = objectsIn(body);
  const failure = objects.find(
    ({ errors, error, type, ok, success }) =>
      (Array.isArray(errors) && errors.length > 0) ||
      error ||
      type === "failure" ||
      ok === false ||
      success === false,
  );
  if (!failure && status > 0 && status < 400) return undefined;
  const { errors, error, message } = failure ?? objects[0] ?? {};
  const details = [
    message,
    error,
    (error as Body | undefined)?.message,
    (errors as Body[] | undefined)?.[0]?.message,
  ];
  const detail = details.find((text): text is string => typeof text === "string");
  return (detail ?? (status === 0 ? "no answer" : "refused")).slice(0, 200);
}

/** Records the page's requests until `stop`. `expectsWrite` decides those of unknown method. */
export function watchRequests(expectsWrite: boolean, onActivity: () => void): RequestWatch {
  const exchanges: Exchange[] = [];
  let watching = true;

  function begin(method: string, url: string | URL, body?: unknown) {
    const isWrite =
      method === "?"
        ? expectsWrite
        : !/^(GET|HEAD|OPTIONS)$/i.test(method) && !isGraphQlQuery(body);
    const exchange: Exchange = {
      method: method.toUpperCase(),
      url: new URL(url, document.baseURI),
      isWrite,
    };
    exchanges.push(exchange);
    onActivity();
    return (status: number, answer?: unknown) => {
      exchange.status = status;
      exchange.error = errorIn(
        status,
        exchange.method === "GET" && status < 400 ? undefined : answer,
      );
      onActivity();
    };
  }

  const pageFetch = window.fetch;
  const watchedFetch = (resource: RequestInfo | URL, init?: RequestInit) => {
    const sent = pageFetch.call(window, resource, init);
    const request = resource instanceof Request ? resource : undefined;
    if (!watching || (init?.mode ?? request?.mode) === "no-cors") return sent;
    const end = begin(
      init?.method ?? request?.method ?? "GET",
      request?.url ?? String(resource),
      init?.body,
    );
    const finish = async (response: Response) => {
      const isJson = response.headers.get("content-type")?.includes("json");
      const body = isJson ? await response.clone().text().catch(String) : undefined;
      end(response.type === "opaqueredirect" ? 302 : response.status, body);
    };
    sent.then(finish, () => end(0));
    return sent;
  };
  window.fetch = watchedFetch as typeof fetch;

  const xhr = XMLHttpRequest.prototype;
  const { open, send } = xhr;
  const targets = new WeakMap<XMLHttpRequest, [string, string | URL]>();
  function watchedOpen(this: XMLHttpRequest, ...parameters: [string, string | URL, ...unknown[]]) {
    targets.set(this, [parameters[0], parameters[1]]);
    Reflect.apply(open, this, parameters);
  }
  function watchedSend(this: XMLHttpRequest, body?: Parameters<typeof send>[0]) {
    const target = watching && targets.get(this);
    if (target) {
      const end = begin(target[0], target[1], body);
      const answer = () =>
        this.responseType === "json" ? JSON.stringify(this.response) : this.response;
      this.addEventListener("loadend", () => end(this.status, answer()), { once: true });
    }
    send.call(this, body);
  }
  xhr.open = watchedOpen;
  xhr.send = watchedSend;

  // A client that kept its own reference to fetch gets past the wrapper, but not past this.
  const started = performance.now();
  const observer = new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as (PerformanceResourceTiming & {
      responseStatus?: number;
    })[]) {
      const known = exchanges.some((exchange) => exchange.url.href === entry.name);
      if (
        known ||
        entry.initiatorType !== "fetch" ||
        entry.startTime < started ||
        !entry.responseStatus
      )
        continue;
      begin("?", entry.name)(entry.responseStatus);
    }
  });
  observer.observe({ type: "resource" });

  function stop(): void {
    watching = false;
    observer.disconnect();
    // Whoever wrapped ours in the meantime keeps theirs; ours then only passes calls on.
    if (window.fetch === watchedFetch) window.fetch = pageFetch;
    if (xhr.open === watchedOpen) xhr.open = open;
    if (xhr.send === watchedSend) xhr.send = send;
  }
  return { exchanges, stop };
}
