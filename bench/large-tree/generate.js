// Usage: node generate.js FOLDER APPS SECTIONS
// Writes a monorepo of React apps. Each section of an app is a route with 75 files, no two alike:
// a page, four controls, the hook and client behind them, and what an app has besides.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const [folder, apps, sections] = [process.argv[2], ...process.argv.slice(3).map(Number)];
const SYLLABLES = ["ba", "do", "fi", "gu", "ke", "lo", "mi", "nu", "pa", "ro", "ti", "vo", "zu"];

function write(path, text) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), typeof text === "string" ? text : JSON.stringify(text, null, 2));
}

const range = (count) => Array.from({ length: count }, (_, index) => index);
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const wordOf = (number) =>
  range(4).map((place) => SYLLABLES[Math.floor(number / 13 ** place) % 13]).join("");

/** About a kilobyte of code that binds nothing. */
const helpers = (name) =>
  range(4).map((index) => `
export function format${name}${index}(items: { label: string; amount: number }[]): string {
  const total = items.reduce((sum, item) => sum + item.amount * ${index + 1}, 0);
  return total > 100 ? items.map((item) => item.label).join(", ") : "${name}";
}`).join("\n");

function writeControl(base, word, name, verb, label) {
  const Name = capital(word);
  write(`${base}/${name}${Name}.tsx`, `import { Button } from "@large/ui";
import { use${Name} } from "./use${Name}";

export function ${name}${Name}({ id }: { id: string }) {
  const { ${verb} } = use${Name}();
  return <Button id="${verb}-${word}" onClick={() => ${verb}(id)}>${label} ${word}</Button>;
}
${helpers(name + Name)}`);
}

function writeSection(base, word) {
  const Name = capital(word);
  const verbs = ["archive", "publish", "share"];
  write(`${base}/client.ts`, `import { request } from "@large/ui";
export const create = (title: string) => request("POST", "/api/${word}", { title });
${verbs.map((verb) => `export const ${verb} = (id: string) => request("PUT", \`/api/${word}/\${id}/${verb}\`);`).join("\n")}`);
  write(`${base}/use${Name}.ts`, `import * as client from "./client";
export const use${Name} = () => ({ ${["create", ...verbs].map((verb) => `${verb}: client.${verb}`).join(", ")} });`);
  for (const verb of verbs) writeControl(base, word, capital(verb), verb, capital(verb));
  write(`${base}/New${Name}.tsx`, `import { useState } from "react";
import { use${Name} } from "./use${Name}";

export function New${Name}() {
  const [title, setTitle] = useState("");
  const { create } = use${Name}();
  return (
    <form onSubmit={(event) => { event.preventDefault(); create(title); }}>
      <input name="title" aria-label="Title" required value={title} onChange={(event) => setTitle(event.target.value)} />
      <button type="submit">Create ${word}</button>
    </form>
  );
}`);
  const parts = range(20).map((index) => `${Name}Part${index}`);
  for (const part of parts) {
    write(`${base}/parts/${part}.tsx`, `export const ${part} = () => <p className="text-sm">About ${part}</p>;\n${helpers(part)}`);
    write(`${base}/parts/${part}.test.tsx`, `import { ${part} } from "./${part}";\n${helpers(`${part}Test`)}`);
  }
  for (const index of range(14)) {
    write(`${base}/lib/tool${index}.ts`, helpers(`${Name}Tool${index}`));
    write(`${base}/notes/note${index}.md`, `# ${word} ${index}\n`);
  }
  const controls = ["New", ...verbs.map(capital)].map((name) => name + Name);
  write(`${base}/${Name}Page.tsx`, `${controls.map((name) => `import { ${name} } from "./${name}";`).join("\n")}
${parts.map((name) => `import { ${name} } from "./parts/${name}";`).join("\n")}

export function ${Name}Page() {
  return <main>${[...controls, ...parts].map((name) => `<${name} id="1" />`).join("")}</main>;
}`);
}

function writeApp(app) {
  const base = `apps/${wordOf(app)}-app`;
  const words = range(sections).map((section) => wordOf(app * sections + section));
  write(`${base}/package.json`, {
    name: `@large/${wordOf(app)}`,
    scripts: { dev: "vite" },
    dependencies: { "@large/ui": "*", react: "19", "react-router-dom": "7", vite: "7" },
  });
  write(`${base}/index.html`, `<title>${base}</title><script type="module" src="/src/main.tsx"></script>`);
  write(`${base}/src/main.tsx`, `import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router-dom";
${words.map((word) => `import { ${capital(word)}Page } from "./${word}/${capital(word)}Page";`).join("\n")}

const router = createBrowserRouter([
${words.map((word) => `  { path: "/${word}", element: <${capital(word)}Page /> },`).join("\n")}
]);
createRoot(document.body).render(<RouterProvider router={router} />);
`);
  for (const word of words) writeSection(`${base}/src/${word}`, word);
}

write("package.json", { private: true, workspaces: ["apps/*", "packages/*"] });
write("packages/ui/package.json", { name: "@large/ui", main: "index.tsx" });
write("packages/ui/index.tsx", `export const Button = (props) => <button {...props} />;
export const request = (method, url, body) => fetch(url, { method, body: JSON.stringify(body) });
`);
range(apps).forEach(writeApp);
