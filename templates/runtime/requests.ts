/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

export interface Exchange {
  /** Its method and path. The method is "?" for a request that was seen only once it had ended. */
  label: string;
  url: URL;
  isWrite: boolean;
  /** Undefined while in flight, and 0 if no answer came. */
  status?: number;
  /** Why it did not succeed, even where the status says that it did. */
  error?: string | undefined;
}

interface Body {
  query?: string;
  errors?: Body[];
  error?: Body;
  message?: unknown;
  type?: unknown;
  ok?: unknown;
  success?: unknown;
}

/** The JSON objects in a body, which has several if requests are batched. */
function objectsIn(body: unknown): Body[] {
  try {
    return [].concat(JSON.parse(body as string)).filter(Boolean);
  } catch {
    return [];
  }
}

function isGraphQlQuery(body: unknown): boolean {
  const operations = objectsIn(body);
  const reads = ({ query }: Body) =>
    /^(?![^]*\bmutation\b)\s*((query|fragment)\b[^]*)?\{/.test(String(query));
  return !!operations[0] && operations.every(reads);
}

/** HTTP 200 is not success: GraphQL, SvelteKit and many JSON APIs report failure in the body. */
export function errorIn(status: number, body: unknown): string | undefined {
  const objects = objectsIn(body);
  const failure = objects.find(
    ({ errors, error, type, ok, success }) =>
      errors?.[0] || error || type === "failure" || ok === false || success === false,
  );
  if (!failure && status && status < 400) return undefined;
  const { errors, error, message } = failure ?? objects[0] ?? {};
  const details = [
    message,
    error,
    error?.message,
    errors?.[0]?.message,
    status ? "refused" : "no answer",
  ];
  return (details.find((text) => typeof text === "string") as string).slice(0, 200);
}

/**
 * Records the page's requests until `signal` is aborted, and returns what lists them. Only the last
 * attempt at each is kept, so that a retry with a new token counts as one success.
 */
export function watchRequests(
  expectsWrite: boolean,
  onActivity: () => void,
  signal: AbortSignal,
): () => Exchange[] {
  const attempts = new Map<string, Exchange>();
  const seen = new Set<string>();

  function begin(method: string, address: unknown, body?: unknown) {
    const url = new URL(String(address), document.baseURI);
    const label = `${method.toUpperCase()} ${url.pathname}`;
    const isPlainRead = /^(GET|HEAD|OPTIONS) /.test(label);
    const isWrite = method === "?" ? expectsWrite : !isPlainRead && !isGraphQlQuery(body);
    const exchange: Exchange = { label, url, isWrite };
    attempts.set(label + isWrite, exchange);
    seen.add(url.href);
    onActivity();
    return (status: number, answer?: unknown) => {
      exchange.status = status;
      exchange.error = errorIn(status, isPlainRead && status < 400 ? "" : answer);
      onActivity();
    };
  }

  const pageFetch = window.fetch;
  const watchedFetch = (window.fetch = ((resource: Request, init?: RequestInit) => {
    const sent = pageFetch.call(window, resource, init);
    if (signal.aborted || (init?.mode ?? resource.mode) === "no-cors") return sent;
    const end = begin(
      init?.method ?? resource.method ?? "GET",
      resource.url ?? resource,
      init?.body,
    );
    sent.then(
      async (response) => {
        const isJson = response.headers.get("content-type")?.includes("json");
        const status = response.type === "opaqueredirect" ? 302 : response.status;
        end(status, isJson && (await response.clone().text().catch(String)));
      },
      () => end(0),
    );
    return sent;
  }) as typeof fetch);

  const xhr = XMLHttpRequest.prototype;
  const pageOpen = xhr.open;
  const watchedOpen = (xhr.open = function (
    this: XMLHttpRequest,
    ...target: [string, string | URL]
  ) {
    this.send = (body) => {
      const end = begin(target[0], target[1], body);
      this.addEventListener("loadend", () =>
        end(
          this.status,
          this.responseType === "json" ? JSON.stringify(this.response) : this.response,
        ),
      );
      xhr.send.call(this, body);
    };
    Reflect.apply(pageOpen, this, target);
  } as typeof xhr.open);

  // A client that kept its own reference to fetch gets past the wrapper, but not past this.
  const started = performance.now();
  const observer = new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as (PerformanceResourceTiming & {
      responseStatus?: number;
    })[]) {
      const { name, initiatorType, startTime, responseStatus } = entry;
      if (!seen.has(name) && initiatorType === "fetch" && startTime > started && responseStatus)
        begin("?", name)(responseStatus);
    }
  });
  observer.observe({ type: "resource" });

  signal.onabort = () => {
    observer.disconnect();
    // Whoever wrapped ours in the meantime keeps theirs.
    if (window.fetch === watchedFetch) window.fetch = pageFetch;
    if (xhr.open === watchedOpen) xhr.open = pageOpen;
  };
  return () => Array.from(attempts.values());
}
