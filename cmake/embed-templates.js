// Usage: embed-templates.js TEMPLATES_FOLDER OUTPUT.cc FILE...
import { readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import ts from "typescript";

const [folder, output, ...files] = process.argv.slice(2);
const compilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ES2022,
  newLine: ts.NewLineKind.LineFeed,
};

const templates = new Map();
for (const file of files) {
  const name = relative(folder, file);
  const text = readFileSync(file, "utf8");
  templates.set(name, text);
  if (name.endsWith(".ts") && !name.endsWith(".d.ts")) {
    templates.set(name.replace(/ts$/, "js"), ts.transpileModule(text, { compilerOptions }).outputText);
  }
}

const rows = [...templates.keys()]
  .sort()
  .map((name) => `      {"${name}", R"template(${templates.get(name)})template"},\n`);
writeFileSync(
  output,
  `#include "support/embedded.h"

const std::vector<toolsweep::Template>& toolsweep::Templates() {
  static const std::vector<Template> templates = {
${rows.join("")}  };
  return templates;
}
`,
);
