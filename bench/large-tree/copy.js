// Usage: copy.js FOLDER CHECKOUT COPIES
// Makes a monorepo of copies of a real one. Each script ends with the number of its copy, so that
// no cache by content serves two copies. Pictures, fonts and the like become a few bytes.
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const [folder, checkout, copies] = process.argv.slice(2);
const listing = execFileSync("git", ["-C", checkout, "ls-files", "-z"], { maxBuffer: Infinity });

for (const path of listing.toString().split("\0")) {
  if (!lstatSync(join(checkout, path), { throwIfNoEntry: false })?.isFile()) continue;
  const bytes = readFileSync(join(checkout, path));
  for (let copy = 1; copy <= Number(copies); copy++) {
    const target = join(folder, `copy-${copy}`, path);
    const mark = `\n// Copy ${copy}\n`;
    mkdirSync(dirname(target), { recursive: true });
    if (bytes.includes(0)) writeFileSync(target, `\0${mark}`);
    else writeFileSync(target, /\.[cm]?[jt]sx?$/.test(path) ? `${bytes}${mark}` : bytes);
  }
}
