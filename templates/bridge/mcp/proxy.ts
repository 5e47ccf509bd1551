// How a tool of an MCP server, and a failure to call it, are put to an agent in the browser.

import type { CallToolResult, Tool } from "@modelcontextprotocol/client";

import { messageOf, type BridgeTool } from "../pack.js";
import { httpStatusOf } from "./session.js";

const MAX_ERROR_TEXT = 500;

export function isReadOnly(tool: Tool): boolean {
  return tool.annotations?.readOnlyHint === true;
}

/** All but `execute`. A hint that the server leaves out has the default that MCP gives it. */
export function describeProxy(tool: Tool): Omit<BridgeTool, "execute"> {
  const { name, description, inputSchema, annotations = {} } = tool;
  const title = tool.title ?? annotations.title;
  return {
    // A browser refuses other characters, and an empty description.
    name: name.replace(/[^\w.-]/g, "_").slice(0, 128),
    title,
    description: description?.trim() || title || name,
    inputSchema,
    annotations: {
      ...annotations,
      readOnlyHint: isReadOnly(tool),
      consequentialHint: !isReadOnly(tool) && annotations.destructiveHint !== false,
      untrustedContentHint: annotations.openWorldHint !== false,
    },
  };
}

export function errorResult(text: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text }] };
}

export function describeFailure(tool: Tool, error: unknown): CallToolResult {
  const status = httpStatusOf(error);
  if (status === 401)
    return errorResult("The visitor is not signed in. Ask them to sign in first.");
  // The body of an HTTP error is often a whole page.
  const cause = status
    ? `the server answered ${status}`
    : messageOf(error).slice(0, MAX_ERROR_TEXT);
  const mayHaveRun = !isReadOnly(tool) && !(status && status < 500);
  return errorResult(
    `The call failed: ${cause}${mayHaveRun ? ". Check whether it took effect before retrying." : ""}`,
  );
}
