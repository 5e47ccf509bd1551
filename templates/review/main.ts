// Starts the page, and keeps its frame: the views, the tally and the banner.
import { startBulk } from "./bulk.js";
import { startDetail } from "./detail.js";
import { bar, byId, fill, fillIfChanged, h, number, prose, type Child } from "./dom.js";
import { startFilters } from "./filters.js";
import { startGroups } from "./groups.js";
import { startKeys } from "./keys.js";
import { showPane, startList } from "./list.js";
import { startPolicy } from "./policy.js";
import { startRun } from "./run.js";
import { countByStatus, isUndecided, keepRefreshing, on, refresh, store } from "./store.js";
import { choose, reveal, view } from "./view.js";

const VIEWS = ["tools", "policy", "run"];

/** The address ends in "#policy", "#run", "#tools" or "#tools/ID". */
function showView(): void {
  const [wanted = "", id] = location.hash.slice(1).split("/");
  const usual = store.live || !store.rows.size ? "run" : "tools";
  const name = VIEWS.includes(wanted) ? wanted : usual;
  for (const other of VIEWS) byId(other).hidden = other !== name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>(".top nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  if (id) reveal(decodeURIComponent(id));
  if (name === "tools") showPane(id ? "detail" : "list");
  else byId(name).focus();
}

function drawTally(): void {
  const { discovered = 0, rejected = 0 } = countByStatus();
  const all = store.rows.size;
  fill(byId("tally"), all > 0 && [
    h("span", {}, h("b", {}, number(all - discovered)), ` of ${number(all)} decided`),
    bar([["approved", all - discovered - rejected], ["rejected", rejected]], all),
  ]);
  byId("repository").textContent = store.overview?.name ?? "";
  document.title = `${store.overview?.name} · toolsweep review`;
}

function banner(): Child {
  const { problem, live, overview } = store;
  if (problem) return h("p", "failed", prose(problem));
  if (live) return h("p", "integrated", "A command is at work, and decisions wait until it has ended. ", h("a", { href: "#run" }, "Follow it"));
  if (overview?.phase === "integrate") return h("p", "approved", "The gate is decided. Next, in your terminal: ", h("code", {}, overview.next));
  const needsOnlyPolicy = overview?.phase === "gate" && !overview.hasPolicy && ![...store.rows.values()].some(isUndecided);
  return needsOnlyPolicy && h("p", "approved", "Every tool is decided. ", h("a", { href: "#policy" }, "Set the commit policy"));
}

for (const start of [startList, startGroups, startFilters, startBulk, startDetail, startPolicy, startRun, startKeys]) start();
on("rows", drawTally);
on("news", () => fillIfChanged(byId("banner"), [store.problem, !store.live, store.edition], banner));
addEventListener("hashchange", showView);

await refresh();
choose(view.rows.findIndex(isUndecided));
showView();
await keepRefreshing();
