// The list of tools. Only the lines in sight exist as elements, however many tools there are.
import { byId, count, fill, h, icon, number } from "./dom.js";
import { riskOf, riskTag, STATUSES } from "./labels.js";
import { on, statusOf, store } from "./store.js";
import type { Row } from "./types.js";
import { choose, chosen, view } from "./view.js";

const ROW_HEIGHT = 56;
const TITLE_HEIGHT = 32;
const MARGIN = 200;

const list = byId("list");
const canvas = list.appendChild(h("div", { role: "presentation" }));

/** Where each of `view.rows` starts, and each title. */
let rowTops: number[] = [];
let titleTops: number[] = [];
let measured: Row[] | undefined;
let revealed = "";

function measure(): void {
  if (measured === view.rows) return;
  measured = view.rows;
  rowTops = [];
  titleTops = [];
  let top = 0;
  for (const { rows } of view.sections) {
    titleTops.push(top);
    top += TITLE_HEIGHT;
    rows.forEach((_, index) => rowTops.push(top + index * ROW_HEIGHT));
    top += rows.length * ROW_HEIGHT;
  }
  canvas.style.height = `${top}px`;
}

function placed(element: HTMLElement, top: number, height: number): HTMLElement {
  element.style.top = `${top}px`;
  element.style.height = `${height}px`;
  return element;
}

function line(row: Row, index: number): HTMLElement {
  const status = statusOf(row);
  const isWithheld = row.gate && status === "rejected";
  return h(
    "div",
    {
      id: `row-${index}`,
      class: `row ${status}`,
      role: "option",
      "data-index": index,
      "aria-selected": String(index === view.at),
      "aria-posinset": index + 1,
      "aria-setsize": view.rows.length,
    },
    icon(isWithheld ? "lock" : STATUSES[status].icon),
    h("span", "name", row.id),
    h("span", "unseen", `, ${STATUSES[status].name}, `),
    h("span", "tags",
      row.findings.length > 0 && h("span", "tag failed", "Unsafe"),
      row.unwired && h("span", { class: "tag unknown", title: "A person must wire it" }, "Manual"),
      riskTag(riskOf(row))),
    h("span", "about", row.description),
  );
}

function draw(): void {
  const { scrollTop, clientHeight } = list;
  const inSight = (top: number) => top > scrollTop - MARGIN && top < scrollTop + clientHeight + MARGIN;
  const titles = view.sections.map(({ title, rows }, index) => {
    const top = titleTops[index] ?? 0;
    if (!inSight(top)) return null;
    const text = [h("span", {}, title), h("span", {}, number(rows.length))];
    return placed(h("div", { class: "title", "aria-hidden": "true" }, text), top, TITLE_HEIGHT);
  });
  const lines: HTMLElement[] = [];
  view.rows.forEach((row, index) => {
    const top = rowTops[index] ?? 0;
    // A screen reader needs the chosen one even when it is out of sight.
    if (inSight(top) || index === view.at) lines.push(placed(line(row, index), top, ROW_HEIGHT));
  });
  fill(canvas, titles, lines);
}

/** Only when the choice or its place has changed: news must not undo the reviewer's scrolling. */
function scrollToChosen(): void {
  const place = `${chosen()?.id} ${view.at}`;
  if (place === revealed || !list.clientHeight) return;
  revealed = place;
  const top = rowTops[view.at] ?? 0;
  const lowest = top + 2 * ROW_HEIGHT - list.clientHeight;
  const nearest = Math.min(Math.max(list.scrollTop, lowest), top - TITLE_HEIGHT);
  const isJump = Math.abs(nearest - list.scrollTop) > 3 * ROW_HEIGHT;
  list.scrollTop = isJump ? top - list.clientHeight / 3 : nearest;
}

function whyEmpty(): string {
  if (store.rows.size) return "No tool matches.";
  return store.live ? "The tools appear when the inventory has finished." : "There are no tools yet. “toolsweep run” finds them.";
}

function update(): void {
  measure();
  scrollToChosen();
  draw();
  if (chosen()) list.setAttribute("aria-activedescendant", `row-${view.at}`);
  else list.removeAttribute("aria-activedescendant");
  byId("list-empty").hidden = view.rows.length > 0;
  byId("list-empty").textContent = whyEmpty();
  const shown = count(view.rows.length, "tool");
  if (byId("shown-count").textContent !== shown) byId("shown-count").textContent = shown;
}

/** The list, unless a narrow window has room only for the tool. */
export function focusWork(): void {
  (list.checkVisibility() ? list : byId("detail")).focus();
}

/** In a narrow window only one of the two panes is shown. */
export function showPane(pane: "list" | "detail"): void {
  byId("tools").dataset["pane"] = pane;
  focusWork();
}

export function startList(): void {
  on("choice", update);
  new ResizeObserver(update).observe(list);
  list.addEventListener("scroll", draw);
  // On the press, since a line may be drawn anew before the click.
  list.addEventListener("mousedown", (event) => {
    const index = (event.target as Element).closest<HTMLElement>(".row")?.dataset["index"];
    if (index === undefined) return;
    event.preventDefault();
    choose(Number(index));
    showPane("detail");
  });
  list.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      showPane("detail");
      return byId("detail").focus();
    }
    const page = Math.floor(list.clientHeight / ROW_HEIGHT) - 1;
    const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    choose(view.at + step);
  });
  byId("back").addEventListener("click", () => showPane("list"));
}
