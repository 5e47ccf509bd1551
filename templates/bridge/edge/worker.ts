// The Cloudflare Worker: serves /.webmcp/, adds the bridge's tag to pages, and passes all else on.

import { asksForPage, isPage, nonceIn } from "./pages.js";

/** `toolsweep bridge` writes this above the bundle. */
declare const SETTINGS: { tagStart: string; originTrial: string };

/** The part of the Workers API that is used here. */
declare class HTMLRewriter {
  on(selector: string, handlers: { element(element: Pick<Element, "getAttribute">): void }): this;
  onDocument(handlers: {
    end(end: { append(text: string, as: { html: true }): void }): void;
  }): this;
  transform(response: Response): Response;
}

interface Bindings {
  /** The files of .webmcp/. */
  ASSETS: { fetch(request: Request): Promise<Response> };
}

const FOLDER = "/.webmcp/";
const TYPES: Record<string, string> = {
  js: "text/javascript; charset=utf-8",
  wasm: "application/wasm",
  html: "text/html; charset=utf-8",
  txt: "text/plain; charset=utf-8",
};

async function serveFile(request: Request, { ASSETS }: Bindings): Promise<Response> {
  const url = new URL(request.url);
  const type = TYPES[/\.(\w+)$/.exec(url.pathname)?.[1] ?? ""];
  if (!type) return new Response(null, { status: 404 });
  if (!["GET", "HEAD"].includes(request.method)) return new Response(null, { status: 405 });
  url.pathname = url.pathname.slice(FOLDER.length);
  const file = await ASSETS.fetch(new Request(url, request));
  const response = new Response(file.body, file);
  if (file.ok) response.headers.set("content-type", type);
  // A tool that has been withdrawn must not live on in a cache.
  response.headers.set("cache-control", "no-cache");
  response.headers.set("cross-origin-embedder-policy", "require-corp");
  response.headers.set("x-content-type-options", "nosniff");
  return response;
}

/**
 * The tag goes after the page's last byte. A browser runs a module once the page is parsed, wherever
 * its tag is, and there it can neither land inside a script nor disturb a framework's hydration.
 */
function withTag(page: Response): ReadableStream | null {
  const policies = ["content-security-policy", "content-security-policy-report-only"];
  let nonce = nonceIn(policies.map((name) => page.headers.get(name)).join(","));
  let wantsTag = true;

  let start: number[] = [];
  const watchForUtf16 = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if (start.length < 2) start = [...start, ...chunk.subarray(0, 2 - start.length)];
      if (start.includes(0xff) && start.includes(0xfe)) wantsTag = false;
      next.enqueue(chunk);
    },
  });
  const rewriter = new HTMLRewriter()
    .on(`script[src="${FOLDER}bridge.js"]`, { element: () => void (wantsTag = false) })
    .on('meta[http-equiv="content-security-policy" i]', {
      element: (meta) => void (nonce ??= nonceIn(meta.getAttribute("content") ?? "")),
    })
    .onDocument({
      end(end) {
        const tag = `${SETTINGS.tagStart}${nonce ? ` nonce="${nonce}"` : ""}></script>`;
        if (wantsTag) end.append(tag, { html: true });
      },
    });
  // Without the page's headers: the rewriter fails on a charset that it does not know, and it
  // leaves alone all bytes that no handler touches.
  return page.body && rewriter.transform(new Response(page.body.pipeThrough(watchForUtf16))).body;
}

async function servePage(request: Request): Promise<Response> {
  const forwarded = new Request(request);
  // The runtime can decode these two, and not the others that browsers offer.
  const encodings = request.headers.get("accept-encoding")?.split(",") ?? [];
  const known = encodings.filter((encoding) => /^\s*(gzip|br)\b/.test(encoding));
  forwarded.headers.set("accept-encoding", known.join(",").trim() || "identity");
  const original = await fetch(forwarded);
  if (!isPage(original)) return original;

  const response = new Response(withTag(original), original);
  const { headers } = response;
  // Compressing here would hold a streamed page back. Cloudflare does it on the way out.
  for (const name of ["content-encoding", "content-length", "accept-ranges"]) headers.delete(name);
  if (headers.get("etag")?.startsWith('"')) headers.set("etag", `W/${headers.get("etag")}`);
  headers.append("vary", "Sec-Fetch-Dest");
  if (SETTINGS.originTrial) headers.append("origin-trial", SETTINGS.originTrial);
  return response;
}

export default {
  fetch(request: Request, bindings: Bindings): Promise<Response> {
    if (new URL(request.url).pathname.startsWith(FOLDER)) return serveFile(request, bindings);
    return asksForPage(request) ? servePage(request) : fetch(request);
  },
};
