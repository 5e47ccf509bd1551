// What the loader and its packs agree on.

export interface BridgeTool {
  name: string;
  title?: string | undefined;
  description: string;
  inputSchema: object;
  annotations: Record<string, unknown>;
  /** Must not throw: an agent sees an answer, but never the text of an exception. */
  execute(input: Record<string, unknown>, options?: { signal?: AbortSignal }): Promise<unknown>;
}

export interface ToolRegistry {
  /** The tool stays registered until `signal` is aborted. */
  registerTool(tool: BridgeTool, options?: { signal: AbortSignal }): Promise<void> | void;
}

/** The default export of a pack. `tag` holds the data attributes of the bridge's script tag. */
export type Pack = (registry: ToolRegistry, tag: DOMStringMap) => Promise<void> | void;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
