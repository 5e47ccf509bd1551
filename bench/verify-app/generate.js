// Usage: generate.js FOLDER
// Writes the app into FOLDER, with a page of its own for each section, as a real app has.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { SECTIONS } from "./sections.js";

const folder = process.argv[2];
cpSync(new URL("app", import.meta.url), folder, { recursive: true });
const take = (name) => {
  const text = readFileSync(join(folder, "src", name), "utf8");
  rmSync(join(folder, "src", name));
  return text;
};
const forSection = (text, noun) =>
  text.replaceAll("thing", noun).replaceAll("Thing", noun[0].toUpperCase() + noun.slice(1));

const page = take("things.jsx.in");
for (const { noun, hasStars } of SECTIONS) {
  const unwanted = hasStars ? /^#notice\n[^]*?^#end\n/gm : /^#stars\n[^]*?^#end\n/gm;
  const source = page.replace(unwanted, "").replace(/^#\w+\n/gm, "");
  writeFileSync(join(folder, "src", `${noun}s.jsx`), forSection(source, noun));
}
const repeat = (line) => SECTIONS.map(({ noun }) => forSection(line, noun)).join("\n");
writeFileSync(join(folder, "src/main.jsx"), take("main.jsx.in").replace(/^.*[tT]hing.*$/gm, repeat));
