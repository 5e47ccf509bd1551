// A careless app: it logs every request with its secrets, and signs out and deletes on a plain GET.
// The file .git/fault makes it misbehave in the way that it names.
/* global console, process, URL, URLSearchParams */
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const sessions = new Map();
let projects = [];
let nextId = 1;

function answer(request, body, role, response) {
  const { pathname } = new URL(request.url, "http://site");
  const route = `${request.method} ${pathname.replace(/\d+/, ":id")}`;
  const project = projects.find(({ id }) => pathname.includes(`/${id}`));
  const fault = existsSync(".git/fault") ? readFileSync(".git/fault", "utf8") : "";
  const go = (location) => void response.writeHead(303, { location });

  if (route === "POST /login.html") {
    const { user, password } = Object.fromEntries(new URLSearchParams(body));
    if (password !== process.env[`SITE_${user.toUpperCase()}_PASSWORD`]) return go("/login.html");
    const token = randomUUID();
    sessions.set(`sid=${token}`, { user, password, token });
    appendFileSync(".git/tokens", `${token}\n`);
    response.setHeader("set-cookie", `sid=${token}; HttpOnly`);
    return go("/");
  }
  if (!role && pathname !== "/login.html" && !pathname.endsWith(".js")) return go("/login.html");
  if (route === "GET /bye.html") return void sessions.clear();
  if (route === "GET /api/me") return JSON.stringify({ ...role, fault });
  if (route === "GET /api/projects") return JSON.stringify(projects);
  if (route === "GET /api/projects/:id") return JSON.stringify(project);
  if (route === "POST /api/projects") {
    if (fault !== "forgets") projects.push({ id: nextId++, name: body, notes: [] });
  } else if (route === "DELETE /api/projects/:id") projects = projects.filter((each) => each !== project);
  else if (route === "POST /api/projects/:id/notes") project.notes.push(body);
  if (pathname.startsWith("/api/")) return "{}";

  const file = route === "GET /projects/:id" && project ? "project.html" : pathname.replace(/^\/(projects\/)?/, "") || "index.html";
  if (!existsSync(file) || pathname === "/project.html") return void response.writeHead(404);
  response.setHeader("content-type", file.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8");
  return readFileSync(file);
}

createServer(async (request, response) => {
  const body = await text(request);
  console.log(request.method, request.url, request.headers.cookie, body, JSON.stringify(sessions.get(request.headers.cookie)));
  appendFileSync(".git/requests", `${request.method} ${request.url}\n`);
  response.end(answer(request, body, sessions.get(request.headers.cookie), response));
}).listen(Number(process.env.PORT), "127.0.0.1");
