import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";

const subjects = [];

createServer(async (request, response) => {
  if (request.url === "/api/tickets") {
    if (request.method === "POST") subjects.push(await text(request));
    return response.end(JSON.stringify(subjects));
  }
  const path = request.url === "/" ? "/index.html" : request.url;
  const body = await readFile(`public${path}`).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": path.endsWith(".js") ? "text/javascript" : "text/html" });
  response.end(body);
}).listen(process.env.PORT, "127.0.0.1");
