// An MCP server on the official SDK, which serves only a visitor who has signed in.
//
// /mcp has sessions and answers with event streams, /mcp/json answers with JSON, and /mcp/modern
// speaks only the revision that has no `initialize`. /mcp/test/* lets a test steer and watch it.
import { randomUUID, webcrypto } from "node:crypto";
import { once } from "node:events";
import { json } from "node:stream/consumers";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";

// The SDK expects what Node.js has had only since version 19.
globalThis.crypto ??= webcrypto;

const TOOLS_PER_PAGE = 2;
const sessions = new Map();
const log = [];

const tool = (name, annotations) => ({
  name,
  description: `The ${name} tool.`,
  inputSchema: { type: "object", properties: { text: { type: "string" } } },
  annotations,
});
let tools = [
  tool("who_am_i", { readOnlyHint: true, openWorldHint: false }),
  tool("delete_account", { destructiveHint: true }),
  tool("says_nothing"),
  tool("add_to_cart", { readOnlyHint: false, destructiveHint: false }),
  tool("fail", { readOnlyHint: true }),
  tool("wait", { readOnlyHint: true }),
];

async function callTool({ params: { name, arguments: input } }, { mcpReq, http }) {
  log.push(`call ${name}`);
  if (name === "wait") {
    await once(mcpReq.signal, "abort");
    log.push("cancelled");
  }
  if (name === "fail" && input.text === "throw") throw new Error("the shelf is jammed");
  const text = `${name} ${input.text} ${http.req.headers.get("cookie")}`;
  return { content: [{ type: "text", text }], isError: name === "fail" };
}

function makeServer() {
  const server = new Server(
    { name: "shop", version: "1" },
    { capabilities: { tools: { listChanged: true } } },
  );
  server.setRequestHandler("tools/call", callTool);
  server.setRequestHandler("tools/list", ({ params }) => {
    const end = Number(params?.cursor ?? 0) + TOOLS_PER_PAGE;
    const page = tools.slice(end - TOOLS_PER_PAGE, end);
    return { tools: page, ...(end < tools.length && { nextCursor: String(end) }) };
  });
  return server;
}

const serveModern = toNodeHandler(createMcpHandler(makeServer, { legacy: "reject" }));

async function serveSession(request, response, enableJsonResponse) {
  const id = request.headers["mcp-session-id"];
  if (id) {
    if (!sessions.has(id)) return response.writeHead(404).end();
    log.push(
      `${request.method} ${request.headers["mcp-protocol-version"] ? "with" : "without"} version`,
    );
    if (request.method === "GET") response.on("close", () => log.push("stream closed"));
    return sessions.get(id).transport.handleRequest(request, response);
  }
  const server = makeServer();
  const transport = new NodeStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    enableJsonResponse,
    onsessioninitialized: (created) => sessions.set(created, { server, transport }),
  });
  await server.connect(transport);
  return transport.handleRequest(request, response);
}

async function steer(request, response, action) {
  if (action === "sign-in") response.setHeader("set-cookie", "user=ada; Path=/; HttpOnly");
  if (action === "sign-out") response.setHeader("set-cookie", "user=; Path=/; Max-Age=0");
  if (action === "forget-sessions") sessions.clear();
  if (action === "set-tools") {
    tools = Object.entries(await json(request)).map(([name, annotations]) =>
      tool(name, annotations),
    );
    for (const { server } of sessions.values()) await server.sendToolListChanged();
  }
  response.end(log.join("\n"));
}

export function serveMcp(request, response, path) {
  if (path.startsWith("/mcp/test/")) return steer(request, response, path.split("/").pop());
  if (request.headers.cookie !== "user=ada") {
    log.push("turned away");
    return response.writeHead(401).end();
  }
  if (path === "/mcp/modern") return serveModern(request, response);
  return serveSession(request, response, path === "/mcp/json");
}
