// Which tools are shown, in which groups, and which of them is chosen.
import { riskOf, type RiskClass } from "./labels.js";
import { announce, isUndecided, on, statusOf, store } from "./store.js";
import type { Row } from "./types.js";

export type Grouping = "app" | "area" | "owner";

export interface Group {
  name: string;
  /** The app of an area. */
  within: string;
  all: number;
  undecided: number;
}

const NO_OWNER = "No owner";
const collator = new Intl.Collator("en", { numeric: true });

export const filter = {
  by: "area" as Grouping,
  group: null as string | null,
  search: "",
  status: "",
  priority: "",
  risks: new Set<RiskClass>(),
};

export const view = {
  /** Of the tools that pass the search and the filters. */
  groups: [] as Group[],
  /** How many tools each risk would show if it alone were picked. */
  risks: new Map<RiskClass, number>(),
  sections: [] as { title: string; rows: Row[] }[],
  rows: [] as Row[],
  /** The index of the chosen tool in `rows`, or -1 if they are empty. */
  at: -1,
};

export function chosen(): Row | undefined {
  return view.rows[view.at];
}

function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

const searchTexts = new WeakMap<Row, string>();

function searchTextOf(row: Row): string {
  let text = searchTexts.get(row);
  if (text === undefined) {
    const parts = [row.id, row.description, row.file, row.route, row.reaches, row.app, row.area, row.gate];
    searchTexts.set(row, (text = folded([...parts, ...row.owners].join("\n"))));
  }
  return text;
}

function groupsOf(row: Row): string[] {
  if (filter.by !== "owner") return [row[filter.by]];
  return row.owners.length ? row.owners : [NO_OWNER];
}

function titleOf(row: Row): string {
  return filter.by === "area" ? `${row.app} / ${row.area}` : groupsOf(row).join(", ");
}

function countInGroups(groups: Map<string, Group>, row: Row): void {
  for (const name of groupsOf(row)) {
    const group = groups.get(name) ?? { name, within: filter.by === "area" ? row.app : "", all: 0, undecided: 0 };
    groups.set(name, group);
    group.all++;
    if (isUndecided(row)) group.undecided++;
  }
}

function arrange(): void {
  const words = folded(filter.search).split(/\s+/).filter(Boolean);
  const groups = new Map<string, Group>();
  const sections = new Map<string, Row[]>();
  view.risks.clear();
  for (const row of store.rows.values()) {
    if (filter.status && statusOf(row) !== filter.status) continue;
    if (filter.priority && row.priority !== filter.priority) continue;
    if (!words.every((word) => searchTextOf(row).includes(word))) continue;
    const risk = riskOf(row);
    const isInGroup = filter.group === null || groupsOf(row).includes(filter.group);
    if (isInGroup) view.risks.set(risk, (view.risks.get(risk) ?? 0) + 1);
    if (filter.risks.size && !filter.risks.has(risk)) continue;
    countInGroups(groups, row);
    if (!isInGroup) continue;
    const title = titleOf(row);
    if (!sections.get(title)?.push(row)) sections.set(title, [row]);
  }
  // The picked group stays in sight when its last tool has been filtered away.
  if (filter.group !== null && !groups.has(filter.group)) {
    const within = view.groups.find(({ name }) => name === filter.group)?.within ?? "";
    groups.set(filter.group, { name: filter.group, within, all: 0, undecided: 0 });
  }
  view.groups = [...groups.values()].sort(
    (a, b) => collator.compare(a.within, b.within) || collator.compare(a.name, b.name),
  );
  view.sections = [...sections].map(([title, rows]) => ({ title, rows }));
  view.sections.sort((a, b) => collator.compare(a.title, b.title));
  view.rows = view.sections.flatMap(({ rows }) => rows);
}

/** Stays with the chosen tool. If that has gone, the one at `fallback` is chosen. */
function rearrange(fallback: number): void {
  const id = chosen()?.id;
  arrange();
  const index = view.rows.findIndex((row) => row.id === id);
  choose(index < 0 ? fallback : index);
  announce("view");
}

export function choose(index: number): void {
  view.at = Math.min(Math.max(index, 0), view.rows.length - 1);
  announce("choice");
}

export function setFilter(change: Partial<typeof filter>): void {
  Object.assign(filter, change);
  rearrange(0);
}

/** Drops the filters if they hide the tool. */
export function reveal(id: string): void {
  const find = () => view.rows.findIndex((row) => row.id === id);
  if (find() < 0 && store.rows.has(id)) setFilter({ group: null, search: "", status: "", priority: "", risks: new Set() });
  if (find() >= 0) choose(find());
}

/** Goes round at the end. Stays if no other tool is undecided. */
export function chooseNextUndecided(): void {
  const after = view.rows.findIndex((row, index) => index > view.at && isUndecided(row));
  const next = after >= 0 ? after : view.rows.findIndex(isUndecided);
  if (next >= 0) choose(next);
}

export function stepGroup(step: 1 | -1): void {
  const names = [null, ...view.groups.map(({ name }) => name)];
  setFilter({ group: names.at((names.indexOf(filter.group) + step) % names.length) ?? null });
}

on("rows", () => rearrange(view.at));
