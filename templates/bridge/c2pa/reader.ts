// Runs the C2PA project's library, in a worker or a frame. Either has a Content-Security-Policy of
// its own, so the page's need not allow WebAssembly.

import initialize, { WasmReader } from "@contentauth/c2pa-wasm";

import { messageOf } from "../pack.js";
import { reportOfError, reportOfStore, unchecked, type Report } from "./report.js";

/** `toolsweep bridge` writes this above the bundle. */
declare const SETTINGS: { trustAnchors: string };

const { trustAnchors } = SETTINGS;
const anchors = (trustAnchors ? ["manifest", "tsa"] : []).map((kind) => ({
  trust_kind: kind,
  trust_uri: `${kind}_anchors`,
  trust_anchors: trustAnchors,
}));
const librarySettings = JSON.stringify({
  // An image must not make the visitor's browser call an address of its own choosing.
  verify: { verify_trust: true, remote_manifest_fetch: false, ocsp_fetch: false },
  trust: { anchors },
});

async function examine(image: Blob): Promise<Report> {
  try {
    await initialize({ module_or_path: new URL("c2pa.wasm", import.meta.url) });
  } catch (error) {
    return unchecked(`The C2PA library did not load: ${messageOf(error)}`);
  }
  let reader: WasmReader | undefined;
  try {
    const bytes = new Uint8Array(await image.arrayBuffer());
    reader = await WasmReader.fromBytes(image.type, bytes, librarySettings);
    return reportOfStore(JSON.parse(reader.json()), trustAnchors !== "");
  } catch (error) {
    return reportOfError(messageOf(error));
  } finally {
    reader?.free();
  }
}

// A worker's messages have no origin.
addEventListener("message", ({ data, origin, ports: [port] }) => {
  if (!port || (origin && origin !== location.origin)) return;
  if (data instanceof Blob) void examine(data).then((report) => port.postMessage(report));
  else port.postMessage("ready");
});
