// Usage: server.js FOLDER
// The site behind the edge. It serves FOLDER, an MCP server and a WebSocket, and prints its port.
//
// NAME.options beside a file says how to serve it, as JSON: `status`, `headers`, `encoding` (always
// applied), `offers` (applied if the request accepts it), and `holdAt` (the byte at which the body
// stops until POST /release).
import { EventEmitter, once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { WebSocketServer } from "ws";

import { serveMcp } from "./mcp.js";

const folder = process.argv[2];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
const ENCODERS = { gzip: gzipSync, br: brotliCompressSync };
const ETAG = '"first"';
const held = new EventEmitter();

async function serveFile(request, response, file) {
  const options = existsSync(`${file}.options`) ? JSON.parse(readFileSync(`${file}.options`)) : {};
  const headers = {
    "content-type": TYPES[extname(file)] ?? "text/plain",
    etag: ETAG,
    ...options.headers,
  };
  if (request.headers["if-none-match"]?.includes(ETAG))
    return response.writeHead(304, headers).end();

  let body = readFileSync(file);
  const [, from, to] = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range) ?? [];
  if (from) {
    headers["content-range"] = `bytes ${from}-${to}/${body.length}`;
    return response.writeHead(206, headers).end(body.subarray(Number(from), Number(to) + 1));
  }
  const isAccepted = request.headers["accept-encoding"]?.includes(options.offers);
  const encoding = isAccepted ? options.offers : options.encoding;
  if (encoding) {
    headers["content-encoding"] = encoding;
    body = ENCODERS[encoding](body);
  }
  if (!options.holdAt) headers["content-length"] = body.length;
  response.writeHead(options.status ?? 200, headers);
  if (!options.holdAt) return response.end(body);
  response.write(body.subarray(0, options.holdAt));
  await once(held, "release");
  response.end(body.subarray(options.holdAt));
}

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://origin");
  const file = join(folder, pathname.replace(/\/$/, "/index.html"));
  if (pathname.startsWith("/mcp")) return serveMcp(request, response, pathname);
  if (pathname === "/release") return response.end(String(held.emit("release")));
  if (pathname === "/echo") {
    response.setHeader("content-type", "application/octet-stream");
    response.write(`${request.method} ${request.url} ${request.headers.host} `);
    return request.pipe(response);
  }
  return existsSync(file) ? serveFile(request, response, file) : response.writeHead(404).end();
});

new WebSocketServer({ server }).on("connection", (socket) =>
  socket.on("message", (message) => socket.send(`heard ${message}`)),
);
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
