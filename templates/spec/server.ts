import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { connect, type AddressInfo } from "node:net";
import { dirname, extname, join, posix } from "node:path";

import { expect, test } from "@playwright/test";

import { APPS } from "./data.js";
import type { App } from "./types.js";

// ---- The running app

export interface Site {
  app: App;
  /** Without a final "/". */
  baseUrl: string;
  isDisposable: boolean;
  stop(): Promise<unknown>;
}

const START_MS = 180_000;
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** The folder that holds .webmcpify/. */
export function repository(): string {
  return dirname(dirname(test.info().file));
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** The output may hold secrets, so a failure does not quote it. */
export function runCommand(site: Site, line: string, variables: Record<string, string> = {}) {
  const { status, stdout } = spawnSync(line, {
    shell: true,
    cwd: join(repository(), site.app.root),
    env: { ...process.env, TOOLSWEEP_BASE_URL: site.baseUrl, ...variables },
    encoding: "utf8",
    timeout: START_MS,
  });
  if (status !== 0) throw new Error(`\`${line}\` ended with status ${status}`);
  return stdout;
}

async function isListening(baseUrl: string): Promise<boolean> {
  const url = new URL(baseUrl);
  const options = { host: url.hostname, port: portOf(url), autoSelectFamily: true };
  const socket = connect(options);
  return once(socket, "connect")
    .then(() => true, () => false)
    .finally(() => socket.destroy());
}

async function serveFolder(folder: string): Promise<Pick<Site, "baseUrl" | "stop">> {
  const send = async (url = "/") => {
    const path = posix.normalize(decodeURIComponent(new URL(url, "http://site").pathname));
    if (/\/\.|\\/.test(path)) throw new Error("hidden");
    const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
    return { type: MEDIA_TYPES[extname(file)], body: await readFile(file) };
  };
  const server = createServer((request, response) => {
    send(request.url).then(
      ({ type, body }) => response.writeHead(200, type ? { "content-type": type } : {}).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { baseUrl: `http://127.0.0.1:${port}`, stop: async () => server.close() };
}

/** Uses a server that is running already, and otherwise starts one. */
export async function startApp(app: App): Promise<Site> {
  const folder = join(repository(), app.root);
  const elsewhere = app === APPS[0] ? process.env["WEBMCP_BASE_URL"] : undefined;
  // What was declared of one server's data says nothing about another's.
  const isDisposable = elsewhere ? process.env["WEBMCP_DISPOSABLE"] === "1" : app.disposableData;
  const baseUrl = (elsewhere || app.baseUrl)?.replace(/\/+$/, "");
  if (!baseUrl) return { app, isDisposable, ...(await serveFolder(folder)) };
  if (await isListening(baseUrl)) return { app, baseUrl, isDisposable, async stop() {} };
  if (!app.startCommand) throw new Error(`Nothing answers at ${baseUrl}. Start ${app.name}.`);

  const server = spawn(app.startCommand, {
    shell: true,
    cwd: folder,
    env: { ...process.env, BROWSER: "none" },
    // Some development servers exit when their input ends.
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const kill = () => {
    process.off("exit", kill);
    try {
      if (server.pid) process.kill(-server.pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  };
  process.on("exit", kill);
  const hasAnswer = async () => !!server.exitCode || (await isListening(baseUrl));
  await expect.poll(hasAnswer, { timeout: START_MS, intervals: [100] }).toBe(true);
  expect(server.exitCode ?? 0, `the status of \`${app.startCommand}\``).toBe(0);
  const stop = () => {
    kill();
    // The next app may want the same port.
    return expect.poll(() => isListening(baseUrl)).toBe(false);
  };
  return { app, baseUrl, isDisposable, stop };
}
