import { expect, type Request } from "@playwright/test";

import { identityOf, schemaOf, summaryOf, type Registered, type Reply, type Tab } from "./tab.js";
import type { Tool, Values } from "./types.js";

// ---- What the browser reports, against what was approved

/** Whether a path ends in segments that fit a pattern such as "/tickets/:id". */
export function endsWithPattern(path: string, pattern: string): boolean {
  const segments = (text: string) => text.split("?")[0]?.split("/").filter(Boolean).reverse() ?? [];
  const [actual, wanted] = [segments(path), segments(pattern.replace(/^https?:\/\/[^/]+/, ""))];
  const fits = (part: string, at: number) =>
    at < actual.length && (part === actual[at] || part === "*" || part.includes(":"));
  return wanted.length === 0 ? actual.length === 0 : wanted.every(fits);
}

export function expectContract(tool: Tool, registered: Registered): void {
  const hints = registered.annotations ?? {};
  if (tool.kind === "declarative") {
    // The browser derives the schema from the form, which cannot carry hints.
    const asked = Object.keys(schemaOf(registered).properties ?? {});
    const approved = Object.keys(tool.inputSchema.properties ?? {});
    expect(approved, "the approved parameters").toEqual(expect.arrayContaining(asked));
    expect(asked, "the form's").toEqual(expect.arrayContaining(Object.keys(tool.examples.valid)));
    expect(!!hints["autosubmit"], "toolautosubmit").toBe(!tool.leavesLastClick);
    return;
  }
  expect(schemaOf(registered), "the schema").toEqual(tool.inputSchema);
  for (const hint of ["readOnly", "untrustedContent", "consequential"])
    expect(!!hints[hint], `${hint}Hint`).toBe(!!tool.annotations?.[`${hint}Hint`]);
}

export function statusOf({ output }: Reply): unknown {
  return (output as Values | undefined)?.["status"];
}

export function claimsSuccess(tool: Tool, reply: Reply): boolean {
  if (!reply.completed || (reply.output as Values | undefined)?.["isError"]) return false;
  if (tool.kind === "declarative") return true;
  if (tool.drive) return statusOf(reply) === (tool.leavesLastClick ? "filled" : "ok");
  const text = typeof reply.output === "string" ? reply.output : JSON.stringify(reply.output);
  return !!tool.expect?.result && text.includes(tool.expect.result);
}

/** The answer can fail a test, but never passes one. */
export function expectAnswer(tab: Tab, tool: Tool, reply: Reply): void {
  const destination = tool.expect?.navigation;
  const told = `the answer ${JSON.stringify(reply.output)}`;
  if (destination && destination !== "*") {
    expect(reply.completed, told).toBe(true);
    expect(endsWithPattern(tab.placeOf(), destination), `it leads to ${destination}`).toBe(true);
    return;
  }
  // A page that is leaving cannot know the outcome.
  const hasLeft = Array.isArray(reply.output) || statusOf(reply) === "navigating";
  expect(claimsSuccess(tool, reply) || hasLeft, told).toBe(true);
}

export function expectNoWrite(writes: Request[], whose: string): void {
  expect(writes.map(summaryOf), `the writes of ${whose}`).toEqual([]);
}

/** The write that the tool's effects name went out once, and the server accepted it. */
export async function expectOneWrite(tab: Tab, tool: Tool, writes: Request[], token: string) {
  const named = tool.effects?.filter(({ kind }) => kind === "request") ?? [];
  const isKnown = named.length > 0 && !tool.effects?.some(({ kind }) => kind === "unknown");
  const isOwn = (write: Request) =>
    !isKnown ||
    (token && write.postData()?.includes(token)) ||
    named.some(
      ({ method, path }) =>
        (!method || method === write.method() || write.postData()?.includes("_method")) &&
        (!/^(\/|http)/.test(path ?? "") || endsWithPattern(summaryOf(write), path ?? "")),
    );

  const accepted: string[] = [];
  for (const write of writes.filter(isOwn)) {
    const response = await write.response();
    // Analytics that could not be reached are not the tool's failure, and a 307 asks again.
    if (!response || [307, 308].includes(response.status())) continue;
    const body = await response.text().catch(() => "");
    const error = await tab.ask("errorIn", response.status(), body);
    expect(error, `the error in the answer to ${summaryOf(write)}`).toBeFalsy();
    accepted.push(identityOf(write));
  }
  expect(accepted.length, "the writes that the server accepted").toBeGreaterThan(0);
  expect(accepted.length - new Set(accepted).size, "the writes that were repeated").toBe(0);
}
