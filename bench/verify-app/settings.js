// Usage: settings.js MANIFEST BASE_URL
// Makes a person's edits to the manifest, and prints the server writes that are to be approved.
import { readFileSync, writeFileSync } from "node:fs";

import { ROLES } from "./sections.js";

const [path, baseUrl] = process.argv.slice(2);
const manifest = JSON.parse(readFileSync(path, "utf8"));
const fixture = (role) => [role, { account: `${role}@example.test`, env: ["BENCH_PASSWORD"] }];
const authFixtures = Object.fromEntries(ROLES.map(fixture));
// One build at the end will do.
Object.assign(manifest.app, { baseUrl, authFixtures, buildCommand: null });
writeFileSync(path, JSON.stringify(manifest, null, 2));
for (const tool of manifest.tools) if (tool.mutating === "server" && !tool.gate) console.log(tool.id);
