// Decisions on all the undecided tools that the list shows.
import { approveInBulk, reject } from "./decisions.js";
import { byId, count, fill, h, number } from "./dom.js";
import { riskOf, riskTag } from "./labels.js";
import { focusWork } from "./list.js";
import { isUndecided, on } from "./store.js";
import { tell } from "./toasts.js";
import type { Risk, Row } from "./types.js";
import { view } from "./view.js";

const NAMES_LISTED = 500;

interface BulkAction {
  verb: string;
  kind: string;
  key: string;
  meaning: string;
  covers: (row: Row) => boolean;
  decide: (rows: Row[]) => void;
}

function approval(risk: Risk, key: string, meaning: string): BulkAction {
  const covers = (row: Row) => riskOf(row) === risk && !row.findings.length;
  return { verb: "Approve", kind: risk, key, meaning, covers, decide: approveInBulk };
}

export const BULK_ACTIONS: BulkAction[] = [
  approval("read-only", "R", "They only read."),
  approval("client", "C", "They change only the user’s own browser, and act without a click of the user’s."),
  { verb: "Reject", kind: "undecided", key: "X", meaning: "They will not be exposed.", covers: () => true, decide: reject },
];

function rowsFor(action: BulkAction): Row[] {
  return view.rows.filter((row) => isUndecided(row) && action.covers(row));
}

/** The decision is on the tools as the dialog lists them, whatever news comes while it is open. */
export function confirmBulk(action: BulkAction): void {
  const rows = rowsFor(action);
  if (!rows.length) return tell(`The list has no ${action.kind} tool left to decide on.`);
  const dialog = byId<HTMLDialogElement>("confirm");
  const title = `${action.verb} ${count(rows.length, `${action.kind} tool`)}`;
  const items = rows.slice(0, NAMES_LISTED).map((row) =>
    h("li", {}, h("span", "name", row.id), h("span", "about", row.description), riskTag(riskOf(row))),
  );
  const click = () => {
    dialog.close();
    action.decide(rows);
    focusWork();
  };
  fill(
    dialog,
    h("h2", { id: "confirm-title" }, `${title}?`),
    h("p", "hint", action.meaning),
    h("ul", { class: "names", tabindex: 0, "aria-label": "The tools" }, items,
      rows.length > NAMES_LISTED && h("li", "hint", `And ${number(rows.length - NAMES_LISTED)} more, which the list shows.`)),
    h("div", "actions", h("button", { class: "primary", autofocus: true, click }, title), h("button", { click: () => dialog.close() }, "Cancel")),
  );
  dialog.showModal();
}

export function startBulk(): void {
  const buttons = BULK_ACTIONS.map((action) => {
    const button = h("button", { click: () => confirmBulk(action), "aria-keyshortcuts": `Shift+${action.key}` });
    on("view", () => {
      const size = rowsFor(action).length;
      button.disabled = size === 0;
      button.textContent = action.verb === "Reject" ? `Reject ${number(size)}` : `${number(size)} ${action.kind}`;
      button.ariaLabel = `${action.verb} ${number(size)} ${action.kind}`;
    });
    return button;
  });
  fill(byId("bulk"), h("span", { class: "hint", "aria-hidden": "true" }, "Approve"), buttons);
}
