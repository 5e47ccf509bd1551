// The apps, areas or owners on the left. There may be a thousand, so a line is made once and then
// only its numbers change.
import { bar, byId, fillIfChanged, h, number } from "./dom.js";
import { on, store } from "./store.js";
import { filter, setFilter, view, type Group, type Grouping } from "./view.js";

const pane = byId("groups");

interface Line {
  element: HTMLElement;
  radio: HTMLInputElement;
  numbers: HTMLElement;
}

/** By the group's name, with null for all tools. */
const lines = new Map<string | null, Line>();

function lineOf(group: string | null): Line {
  let line = lines.get(group);
  if (!line) {
    const label = group === null ? "All tools" : group || "No area";
    const radio = h("input", { type: "radio", name: "group", change: () => setFilter({ group }) });
    const numbers = h("span", "numbers", group === null && h("span", "left", "undecided / all"));
    line = { element: h("label", "group", radio, h("span", { class: "name", title: label }, label), numbers), radio, numbers };
    lines.set(group, line);
  }
  return line;
}

function drawNumbers({ name, all, undecided }: Group): void {
  fillIfChanged(lineOf(name).numbers, [all, undecided], () => [
    h("span", "left", h("b", {}, number(undecided)), ` / ${number(all)}`, h("span", "unseen", " undecided")),
    bar([["decided", all - undecided]], all),
  ]);
}

function drawLines(): void {
  const hasApps = new Set(view.groups.map(({ within }) => within)).size > 1;
  const lacksOwners = filter.by === "owner" && ![...store.rows.values()].some(({ owners }) => owners.length);
  const hadFocus = pane.contains(document.activeElement);
  view.groups.forEach(drawNumbers);
  fillIfChanged(pane, [view.groups.map(({ name, within }) => [name, within]), lacksOwners], () => [
    lineOf(null).element,
    view.groups.map(({ name, within }, index) => [
      hasApps && within !== view.groups[index - 1]?.within && h("div", "caption", within),
      lineOf(name).element,
    ]),
    lacksOwners && h("p", "hint", "Owners come from a CODEOWNERS file, and none covers these tools."),
  ]);
  if (hadFocus) lineOf(filter.group).radio.focus();
}

function draw(): void {
  drawLines();
  const { element, radio } = lineOf(filter.group);
  if (radio.checked) return;
  radio.checked = true;
  element.scrollIntoView({ block: "nearest" });
}

export function startGroups(): void {
  byId("group-by").addEventListener("change", (event) => {
    setFilter({ by: (event.target as HTMLInputElement).value as Grouping, group: null });
  });
  const toggle = byId("show-groups");
  toggle.addEventListener("click", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
  on("view", draw);
}
