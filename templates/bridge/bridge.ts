// The one script that the edge adds to a page. It loads the packs that its tag names.

import type { Pack, ToolRegistry } from "./pack.js";

type Host = { modelContext?: ToolRegistry };

/** The other packs serve the whole site, and would offer their tools again in each frame. */
const PACKS_FOR_FRAMES = ["manifest"];

async function startPack(name: string, registry: ToolRegistry, tag: DOMStringMap): Promise<void> {
  try {
    if (!/^[a-z\d-]+$/.test(name)) throw new Error("that is not the name of a pack");
    const address = new URL(`packs/${name}.js`, import.meta.url);
    const pack: { default: Pack } = await import(address.href);
    await pack.default(registry, tag);
  } catch (error) {
    console.warn(`WebMCP bridge: the pack ${name} did not start.`, error);
  }
}

const registry = (document as Host).modelContext ?? (navigator as Host).modelContext;
// A module has no `document.currentScript`.
const tag = Array.from(document.scripts).find((script) => script.src === import.meta.url)?.dataset;
if (registry && tag) {
  for (const name of new Set(tag["packs"]?.match(/[^\s,]+/g))) {
    if (window === top || PACKS_FOR_FRAMES.includes(name)) void startPack(name, registry, tag);
  }
}
