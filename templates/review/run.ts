// A run at a glance, live while a command is at work: phases, workers, failures.
import { bar, byId, fillIfChanged, h, icon, number, prose, type Child } from "./dom.js";
import { STATUSES, statusTag } from "./labels.js";
import { countByStatus, on, store } from "./store.js";
import type { Live, Overview, Row, Status, WorkerState } from "./types.js";

const PHASES = ["detect", "inventory", "gate", "integrate", "verify", "heal", "audit", "done"];
const FAILURES_LISTED = 100;

function activity({ activity, item, done, total, seconds }: Live): Child {
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("div", "activity",
    h("b", {}, activity || "Starting"),
    h("span", "hint", item),
    h("span", "numbers", total > 0 && `${number(done)} of ${number(total)} · `, time),
    h("progress", { "aria-label": activity, ...(total > 0 && { max: total, value: done }) }));
}

function phases({ phase, next }: Overview, live: Live | null): Child {
  const now = phase === "done" ? PHASES.length : PHASES.indexOf(phase);
  const steps = PHASES.map((name, index) =>
    h("li", { class: index < now ? "past" : "", "aria-current": name === phase && "step" }, icon(index < now ? "tick" : "ring"), name),
  );
  const idle = h("p", "hint", "No command is at work. ", next && ["Next: ", h("code", "command", next)]);
  return [h("ol", "phases", steps), live ? activity(live) : idle];
}

function outcomes(counts: Partial<Record<Status, number>>): Child {
  const present = (Object.keys(STATUSES) as Status[]).filter((status) => counts[status]);
  const parts = present.map((status): [string, number] => [status, counts[status] ?? 0]);
  return [
    h("div", "card-head", h("h2", {}, "Tools"), h("a", { href: "report.html", target: "_blank" }, "Open the report")),
    bar(parts, store.rows.size),
    h("dl", "figures", present.map((status) => h("div", status, h("dt", {}, STATUSES[status].name), h("dd", {}, number(counts[status] ?? 0))))),
  ];
}

function workerLine({ name, remote, hasBrowser, job, jobsDone, lost }: WorkerState): HTMLElement {
  const [tone, state] = lost ? ["failed", "Lost"] : job ? ["integrated", "Busy"] : ["rejected", "Idle"];
  return h("tr", {},
    h("th", { scope: "row" }, h("code", {}, name)),
    h("td", {}, remote ? "Remote" : "Local", !hasBrowser && ", no browser"),
    h("td", {}, h("span", `tag ${tone}`, state), " ", job),
    h("td", "numbers", number(jobsDone)));
}

function workers(states: WorkerState[]): Child {
  const headings = ["Worker", "Where", "Job", "Done"].map((name) => h("th", { scope: "col" }, name));
  return states.length > 0 && [
    h("h2", {}, "Workers"),
    h("table", "parameters", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, states.map(workerLine))),
  ];
}

function failures(rows: Row[]): Child {
  const lines = rows.slice(0, FAILURES_LISTED).map(({ id, status, failure }) =>
    h("li", {}, statusTag(status), h("span", {}, h("a", { class: "mono", href: `#tools/${encodeURIComponent(id)}` }, id), " ", prose(failure))),
  );
  return rows.length > 0 && [
    h("h2", {}, "Failures"),
    h("ul", "entries", lines),
    rows.length > FAILURES_LISTED && h("p", "hint", `And ${number(rows.length - FAILURES_LISTED)} more, which the report lists.`),
  ];
}

function log(notes: string[], events: string[]): Child {
  const lines = (title: string, texts: string[]) =>
    texts.length > 0 && [h("h2", {}, title), h("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": title }, texts.toReversed().map((text) => h("li", {}, text)))];
  return [lines("What the command said", notes), lines("Log", events)];
}

/** They outlast the command, whose last words often matter most. */
let notes: string[] = [];

function drawLive(): void {
  const { overview, live } = store;
  if (!overview) return;
  notes = live?.notes ?? notes;
  byId("run-light").hidden = !live;
  fillIfChanged(byId("phases"), [overview.phase, overview.next, live], () => phases(overview, live));
  fillIfChanged(byId("workers"), live?.workers ?? [], () => workers(live?.workers ?? []));
  fillIfChanged(byId("log"), [notes, overview.log], () => log(notes, overview.log));
}

function drawResults(): void {
  const counts = countByStatus();
  const failed = [...store.rows.values()].filter(({ failure }) => failure);
  fillIfChanged(byId("outcomes"), counts, () => store.rows.size > 0 && outcomes(counts));
  fillIfChanged(byId("failures"), failed, () => failures(failed));
}

export function startRun(): void {
  on("news", drawLive);
  on("rows", drawResults);
}
