// The controls that narrow the list: search, status, priority and risk.
import { byId, fill, h, number } from "./dom.js";
import { RISKS, type RiskClass } from "./labels.js";
import { showPane } from "./list.js";
import { on } from "./store.js";
import { filter, setFilter, view } from "./view.js";

const search = byId<HTMLInputElement>("search");

function riskChip(risk: RiskClass): HTMLElement {
  const tally = h("span", "count");
  const change = () => {
    if (!filter.risks.delete(risk)) filter.risks.add(risk);
    setFilter({});
  };
  const box = h("input", { type: "checkbox", value: risk, change });
  on("view", () => {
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
    on("view", () => (select.value = filter[name]));
  }
  on("view", () => {
    if (search.value !== filter.search) search.value = filter.search;
  });
}
