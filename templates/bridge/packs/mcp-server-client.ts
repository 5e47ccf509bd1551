// A proxy in the page for each tool of the site's own MCP server.

import { ServerTools } from "../mcp/server-tools.js";
import type { Pack } from "../pack.js";

/** `toolsweep bridge` writes this above the bundle. */
declare const SETTINGS: {
  /** Exposed although they do not declare themselves read-only. */
  allowed: string[];
  /** Names that other packs use. */
  taken: string[];
};

const start: Pack = (registry, tag) => {
  const url = new URL(tag["mcpUrl"] || "/mcp", location.origin);
  if (url.origin !== location.origin) throw new Error(`${url.href} is on another origin`);

  const tools = new ServerTools(registry, url, SETTINGS);
  addEventListener("pagehide", () => tools.leave());
  addEventListener("pageshow", ({ persisted }) => persisted && void tools.refresh());
  // A visitor may sign in without loading a page: in another tab, or in a single-page app.
  const retry = () => tools.needsLogin && void tools.refresh();
  addEventListener("focus", retry);
  (window as { navigation?: EventTarget }).navigation?.addEventListener("navigatesuccess", retry);
  return tools.refresh();
};
export default start;
