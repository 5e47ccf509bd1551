/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of runtime/webmcpify.

// WebMCP is not in TypeScript's DOM library yet. Delete this file once it is.
interface WebMcpTool {
  name: string;
  description: string;
  inputSchema?: object;
  annotations?: { readOnlyHint?: boolean; untrustedContentHint?: boolean };
  execute(input: Record<string, unknown>): unknown;
}

interface WebMcpContext {
  /** The tool stays registered until `signal` is aborted. */
  registerTool(tool: WebMcpTool, options?: { signal?: AbortSignal }): Promise<void> | void;
}

interface Document {
  readonly modelContext?: WebMcpContext;
}

interface Navigator {
  /** @deprecated Use `document.modelContext`. */
  readonly modelContext?: WebMcpContext;
}
