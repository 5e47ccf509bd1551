// The controls that narrow the list: groups, search, status, priority and risk.
import { bar, byId, fill, fillIfChanged, h, number, type Child } from "./dom.js";
import { RISKS, type RiskClass } from "./labels.js";
import { showPane } from "./list.js";
import { on, store } from "./store.js";
import { filter, setFilter, view, type Group, type Grouping } from "./view.js";

const groups = byId("groups");
const search = byId<HTMLInputElement>("search");

function groupLine(label: string, value: string | null, all: number, undecided: number): HTMLElement {
  const change = () => setFilter({ group: value });
  return h(
    "label",
    "group",
    h("input", { type: "radio", name: "group", checked: value === filter.group, change }),
    h("span", { class: "name", title: label }, label),
    h("span", "left", h("b", {}, number(undecided)), h("span", "unseen", " undecided of "), h("span", { "aria-hidden": "true" }, " / "), number(all)),
    bar([["decided", all - undecided]], all),
  );
}

function groupLines(): Child {
  const hasApps = new Set(view.groups.map(({ within }) => within)).size > 1;
  const lineOf = ({ name, within, all, undecided }: Group, index: number) => [
    hasApps && within !== view.groups[index - 1]?.within && h("div", "caption", within),
    groupLine(name || "No area", name, all, undecided),
  ];
  const hasOwners = [...store.rows.values()].some(({ owners }) => owners.length);
  const change = () => setFilter({ group: null });
  return [
    h("label", "group", h("input", { type: "radio", name: "group", checked: filter.group === null, change }),
      h("span", "name", "All tools"), h("span", "left", "undecided / all")),
    view.groups.map(lineOf),
    filter.by === "owner" && !hasOwners && h("p", "hint", "Owners come from a CODEOWNERS file, and none covers these tools."),
  ];
}

let scrolledTo: string | null = null;

function drawGroups(): void {
  const hadFocus = groups.contains(document.activeElement);
  fillIfChanged(groups, [view.groups, filter.group], groupLines);
  const picked = () => groups.querySelector<HTMLElement>(":checked");
  if (hadFocus) picked()?.focus();
  if (scrolledTo !== filter.group) picked()?.parentElement?.scrollIntoView({ block: "nearest" });
  scrolledTo = filter.group;
}

function riskChip(risk: RiskClass): HTMLElement {
  const tally = h("span", "count");
  const change = () => {
    if (!filter.risks.delete(risk)) filter.risks.add(risk);
    setFilter({});
  };
  const box = h("input", { type: "checkbox", value: risk, change });
  on(["view"], () => {
    box.checked = filter.risks.has(risk);
    tally.textContent = number(view.risks.get(risk) ?? 0);
  });
  return h("label", `chip ${risk}`, box, RISKS[risk], tally);
}

export function focusSearch(): void {
  showPane("list");
  search.focus();
  search.select();
}

export function startFilters(): void {
  fill(byId("risks"), (Object.keys(RISKS) as RiskClass[]).map(riskChip));
  search.addEventListener("input", () => setFilter({ search: search.value }));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    showPane("list");
  });
  for (const name of ["status", "priority"] as const) {
    const select = byId<HTMLSelectElement>(name);
    select.addEventListener("change", () => setFilter({ [name]: select.value }));
    on(["view"], () => (select.value = filter[name]));
  }
  byId("group-by").addEventListener("change", (event) => {
    setFilter({ by: (event.target as HTMLInputElement).value as Grouping, group: null });
  });
  const toggle = byId("show-groups");
  toggle.addEventListener("click", () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true")));
  on(["view"], () => {
    if (search.value !== filter.search) search.value = filter.search;
    drawGroups();
  });
}
