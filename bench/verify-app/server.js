// Usage: server.js DIST
// Serves the built app and its API on a free loopback port, which it prints.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";

import { ROLES, SECTIONS } from "./sections.js";

const ROWS = 8;
const sessions = new Map();
const data = new Map();
let nextId = 100;
for (const { noun } of SECTIONS) {
  const rows = Array.from({ length: ROWS }, (_, at) => ({
    id: String(nextId++),
    title: `${"ABCDEFGH"[at]}-grade ${noun}`,
    status: at % 3 ? "open" : "closed",
    stars: {},
  }));
  data.set(`${noun}s`, { rows, notice: `Check each ${noun} twice` });
}

/** Gives the status and the body. */
function answer(method, url, role, body) {
  const [, , name, id, part] = url.pathname.split("/");
  if (name === "session") return [200, { role: role ?? null }];
  const section = data.get(name);
  if (!role) return [401, { message: "Sign in first" }];
  if (!section) return [404, { message: "No such section" }];
  if (method === "GET") {
    const { q = "", status = "all" } = Object.fromEntries(url.searchParams);
    const rows = section.rows
      .filter((row) => row.title.includes(q) && ["all", row.status].includes(status))
      .map(({ stars, ...row }) => ({ ...row, starred: !!stars[role] }));
    return [200, { rows, notice: section.notice }];
  }
  if (role === "viewer" || (id === "notice" && role !== "admin")) return [403, { message: "No" }];
  if (id === "notice") section.notice = body.notice;
  else if (part === "star") section.rows.find((row) => row.id === id).stars[role] = body.starred;
  else if (method === "DELETE") section.rows = section.rows.filter((row) => row.id !== id);
  else section.rows.push({ id: String(nextId++), title: body.title, status: "open", stars: {} });
  return [200, {}];
}

async function serveApi(request, response, url) {
  const body = ["POST", "PUT"].includes(request.method) ? await json(request) : {};
  let role = sessions.get(request.headers.cookie);
  if (request.method === "POST" && url.pathname === "/api/session") {
    role = ROLES.find((each) => `${each}@example.test` === body.email);
    if (!role || body.password !== process.env.BENCH_PASSWORD) return response.writeHead(401).end("{}");
    const cookie = `session=${randomUUID()}`;
    sessions.set(cookie, role);
    response.setHeader("set-cookie", `${cookie}; Path=/; HttpOnly`);
  }
  const [status, payload] = answer(request.method, url, role, body);
  response.writeHead(status, { "content-type": "application/json", "cache-control": "no-store" });
  response.end(JSON.stringify(payload));
}

const server = createServer((request, response) => {
  const url = new URL(request.url, "http://127.0.0.1");
  if (url.pathname.startsWith("/api/")) return serveApi(request, response, url);
  const asset = join(process.argv[2], "assets", basename(url.pathname));
  if (url.pathname.endsWith(".js") && existsSync(asset)) {
    response.writeHead(200, { "content-type": "text/javascript", "cache-control": "max-age=86400" });
    return response.end(readFileSync(asset));
  }
  response.writeHead(200, { "content-type": "text/html" });
  response.end(readFileSync(join(process.argv[2], "index.html")));
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
