// Usage: bundle-bridge.js SOURCE_FOLDER OUTPUT_FOLDER
// Builds the files that `toolsweep bridge` writes, and OUTPUT_FOLDER/files.cc, which embeds them.
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { buildSync } from "esbuild";

const [source, output] = process.argv.slice(2);
const files = join(output, "files");
const own = join(source, "templates/bridge");

const SCRIPTS = {
  ".webmcp/bridge.js": "bridge.ts",
  ".webmcp/packs/c2pa.js": "packs/c2pa.ts",
  ".webmcp/packs/manifest.js": "packs/manifest.ts",
  ".webmcp/packs/mcp-server-client.js": "packs/mcp-server-client.ts",
  ".webmcp/c2pa/reader.js": "c2pa/reader.ts",
  "cloudflare/worker.js": "edge/worker.ts",
};

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} would be shipped without its licence`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

function bundle(name, entry) {
  const outfile = join(files, name);
  const { metafile } = buildSync({
    absWorkingDir: source,
    entryPoints: [join(own, entry)],
    outfile,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: name.startsWith(".webmcp/"),
    metafile: true,
    // Otherwise zod tries `eval`, which a Content-Security-Policy reports, and shares its settings
    // with the page's own copy.
    define: { "globalThis.__zod_globalConfig": '{"jitless":true}' },
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const packages = inputs
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const licences = [...new Set(packages)]
    .sort()
    .map((folder) => licenceOf(resolve(source, folder)));
  if (licences[0]) writeFileSync(outfile.replace(/js$/, "LICENSES.txt"), licences.join("\n\n"));
}

function copy(from, name) {
  mkdirSync(dirname(join(files, name)), { recursive: true });
  cpSync(from, join(files, name), { recursive: true });
}

function namesUnder(folder) {
  return readdirSync(join(files, folder)).flatMap((entry) => {
    const name = join(folder, entry);
    return statSync(join(files, name)).isDirectory() ? namesUnder(name) : [name];
  });
}

rmSync(files, { recursive: true, force: true });
for (const [name, entry] of Object.entries(SCRIPTS)) bundle(name, entry);
copy(
  createRequire(import.meta.url).resolve("@contentauth/c2pa-wasm/c2pa.wasm"),
  ".webmcp/c2pa/c2pa.wasm",
);
copy(join(own, "c2pa/reader.html"), ".webmcp/c2pa/reader.html");
copy(join(source, "LICENSE"), ".webmcp/LICENSE.txt");
copy(join(source, "deploy/bridge"), "");

// The assembler copies megabytes in no time, where a compiler would parse them. They lie in
// read-only pages that no other command touches.
const names = namesUnder("").sort();
const data = names.map(
  (name, index) => `toolsweep_bridge_${index}: .incbin ${JSON.stringify(join(files, name))}\n`,
);
const rows = names.map(
  (name, index) =>
    `      {"${name}", {toolsweep_bridge_${index}, ${statSync(join(files, name)).size}}},\n`,
);
writeFileSync(
  join(output, "files.cc"),
  `#include "coordinator/phases/bridge/embedded_files.h"

asm(R"(.pushsection .rodata
${data.join("")}.popsection)");

#pragma GCC visibility push(hidden)
extern "C" const char ${names.map((_, index) => `toolsweep_bridge_${index}[]`).join(", ")};
#pragma GCC visibility pop

std::vector<toolsweep::Template> toolsweep::EmbeddedBridgeFiles() {
  return {
${rows.join("")}  };
}
`,
);
