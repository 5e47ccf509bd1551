// Source excerpts and patches.
import { count, h, number, prose, type Child } from "./dom.js";
import type { Chain, Excerpt, Patch } from "./types.js";

/** Rough, and only for the eye: a comment, a string, a tag's name or a keyword. */
const TOKEN =
  /((?<![:\w])\/\/.*|\/\*.*?\*\/)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|(?<=<\/?)([A-Za-z][\w.-]*)|\b(async|await|const|let|function|return|if|else|try|catch|import|export|from|new|def|class)\b/g;
const TOKEN_KINDS = ["comment", "string", "element", "keyword"];

/** Characters that would hide or reorder code are shown by their number. */
function visible(text: string): string {
  return text.replace(/\r$/, "").replace(/[\u202a-\u202e\u2066-\u2069\u200b]/g, (mark) => `‹U+${mark.charCodeAt(0).toString(16)}›`);
}

function coloured(line: string): Child[] {
  const text = visible(line);
  const parts: Child[] = [];
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    parts.push(text.slice(end, match.index), h("span", TOKEN_KINDS[match.slice(1).findIndex(Boolean)], match[0]));
    end = match.index + match[0].length;
  }
  return [parts, text.slice(end)];
}

function codeLine(kind: string, margin: string, text: Child): HTMLElement {
  return h("span", `line ${kind}`, h("span", "margin", margin), h("span", "text", text), "\n");
}

function place(path: string, suffix = ""): HTMLElement {
  const cut = path.lastIndexOf("/") + 1;
  return h("span", "place", path.slice(0, cut), h("b", {}, path.slice(cut)), suffix);
}

function excerptView({ file, line, firstLine, lines }: Excerpt): HTMLElement {
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const shown = lines.map((text, index) =>
    codeLine(firstLine + index === line ? "marked" : "", String(firstLine + index), coloured(text.slice(indent))),
  );
  return h("li", {}, h("div", "listing", h("div", "head", place(file, line ? `:${line}` : "")), shown.length > 0 && h("pre", {}, shown)));
}

export function chainView({ note, legs }: Chain): Child {
  // The element and its weightiest effect are open, and the lesser effects one click away.
  const legViews = legs.map(({ title, steps }, index) =>
    h("details", { class: "leg", open: index < 2 }, h("summary", {}, title), h("ol", {}, steps.map(excerptView))),
  );
  return [note && h("p", "hint", prose(note)), legViews];
}

/** Our edits only insert, so of a changed line it is the new part that matters. */
function withInsertion(before: string, after: string): Child {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  const end = after.length - (before.length - start);
  if (end <= start || after.slice(end) !== before.slice(start)) return coloured(after);
  return [coloured(after.slice(0, start)), h("mark", {}, visible(after.slice(start, end))), coloured(after.slice(end))];
}

function diffLines(diff: string): string[] {
  const lines = diff.replace(/\n$/, "").split("\n");
  return lines.slice(Math.max(0, lines.findIndex((line) => line.startsWith("@@"))));
}

function diffView(lines: string[]): HTMLElement {
  const kinds: Record<string, string> = { "+": "added", "-": "removed", " ": "" };
  return h("pre", {}, lines.map((line, index) => {
    const kind = kinds[line.charAt(0)];
    if (kind === undefined) return codeLine("hunk", "", line);
    const before = lines[index - 1] ?? "";
    const replaces = kind === "added" && before.startsWith("-");
    return codeLine(kind, line.charAt(0), replaces ? withInsertion(before.slice(1), line.slice(1)) : coloured(line.slice(1)));
  }));
}

function fileView({ path, diff, generated }: Patch["files"][number]): HTMLElement {
  const open = !generated;
  const lines = diffLines(diff);
  const added = lines.filter((line) => line.startsWith("+")).length;
  const head = h("summary", "head", place(path), h("span", "added-count", generated && h("span", "hint", "generated "), `+${number(added)}`));
  const element = h("details", { class: "listing", open }, head, open && diffView(lines));
  // What changes the app's own files comes first. Generated ones are long, and drawn on request.
  if (!open) element.addEventListener("toggle", () => element.append(diffView(lines)), { once: true });
  return element;
}

export function patchView({ inCode, refusal, files }: Patch): Child {
  if (refusal) return h("p", "hint", prose(`There is no patch: ${refusal}.`));
  const sorted = files.toSorted((a, b) => Number(a.generated) - Number(b.generated));
  const own = sorted.filter((file) => !file.setup);
  const setup = sorted.filter((file) => file.setup);
  return [
    inCode && h("p", "hint", "This is in the code already."),
    own.map(fileView),
    setup.length > 0 &&
      h("details", "more", h("summary", {}, `Set-up that the app’s tools share: ${count(setup.length, "file")}`), setup.map(fileView)),
  ];
}
