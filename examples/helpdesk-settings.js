// Usage: helpdesk-settings.js MANIFEST
// Makes the edits that a person would make to the manifest, and prints the port that it chose.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

/** toolsweep adds the steps, from the app's own login form. */
function fixture(role) {
  return { account: `${role}@example.test`, env: [`HELPDESK_${role.toUpperCase()}_PASSWORD`] };
}

const path = process.argv[2];
const manifest = JSON.parse(readFileSync(path, "utf8"));
const port = await freePort();
for (const app of [manifest.app, manifest.apps.site]) {
  app.baseUrl = `http://127.0.0.1:${port}`;
  app.resetCommand = "npm run reset";
}
manifest.app.authFixtures = { admin: fixture("admin"), member: fixture("member"), viewer: fixture("viewer") };
writeFileSync(path, JSON.stringify(manifest, null, 2) + "\n");
process.stdout.write(`${port}\n`);
