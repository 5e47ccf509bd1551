// The bar under a tool, where it is approved or rejected.
import { approve, reject, retry, undecide } from "./decisions.js";
import { byId, fillIfChanged, h, keyHint, type Child } from "./dom.js";
import { focusWork } from "./list.js";
import { store } from "./store.js";
import { callout } from "./tool_page.js";
import type { Approval, Detail } from "./types.js";

interface Situation {
  /** The tool has changed on the screen, and the reviewer has not confirmed reading it again. */
  isUnread: boolean;
  onRead: () => void;
  onFillOnly: (tool: Detail) => void;
}

const area = byId("decision");

/** What was typed for a tool is kept while other tools are looked at, and if a decision fails. */
const drafts = new Map<string, Approval>();

function draftOf({ id }: Detail): Approval {
  const draft = drafts.get(id) ?? { note: "", fillOnly: false, productionEffect: "", liftGate: "" };
  drafts.set(id, draft);
  return draft;
}

export function wantsFillOnly(tool: Detail): boolean {
  return draftOf(tool).fillOnly;
}

function textField(tool: Detail, name: "note" | "liftGate" | "productionEffect", label: string, placeholder: string): HTMLElement {
  const draft = draftOf(tool);
  const input = (event: Event) => (draft[name] = (event.target as HTMLInputElement).value);
  const needed = name === "productionEffect" ? {} : { required: true, pattern: ".*\\S.*" };
  return h("label", "field", label, h("input", { name, value: draft[name], placeholder, autocomplete: "off", input, ...needed }));
}

function fillOnlyBox(tool: Detail, situation: Situation): HTMLElement {
  const draft = draftOf(tool);
  const change = (event: Event) => {
    draft.fillOnly = (event.target as HTMLInputElement).checked;
    situation.onFillOnly(tool);
  };
  const box = h("input", { type: "checkbox", name: "fillOnly", checked: tool.fillOnly || draft.fillOnly, disabled: tool.fillOnly, change });
  return h("label", "check", box, "Fill-only: leave the last click to the user");
}

/** A key presses the button that `aria-keyshortcuts` names, so it can do only what is offered. */
function keyButton(key: string, label: string, click: () => void): HTMLElement {
  return h("button", { type: "button", "aria-keyshortcuts": key, click }, label, keyHint(key));
}

/** Undo cannot bring a verified tool back, so no slip of a finger rejects one. */
function rejectButton(tool: Detail): HTMLElement {
  const click = () => reject([tool]);
  const isExposed = tool.inCode && tool.status !== "discovered";
  return isExposed ? h("button", { type: "button", click }, "Reject and take it out") : keyButton("x", "Reject", click);
}

function approvalForm(tool: Detail, situation: Situation, others: Child): HTMLElement {
  const writes = tool.risk === "server";
  const click = (event: Event) => {
    const wasFolded = form.classList.contains("folded");
    form.classList.remove("folded");
    const missing = form.querySelector<HTMLElement>(wasFolded ? "input" : "input:invalid");
    // In an empty field itself, the browser says what is missing.
    if (!missing || missing === document.activeElement) return;
    event.preventDefault();
    missing.focus();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!situation.isUnread) approve(tool, { ...draftOf(tool) });
  };
  const label = tool.gate ? "Lift the gate and approve" : "Approve";
  const form = h(
    "form",
    { submit, class: tool.gate && "folded", "aria-label": `Decide on ${tool.id}` },
    situation.isUnread && callout("skipped", "alert", "This tool changed while it was on the screen"),
    (writes || tool.gate) && h("div", "fields",
      tool.gate && textField(tool, "liftGate", "Why the gate is a false alarm", "Required"),
      writes && textField(tool, "note", "Why agents may do this", "Required: it writes to the server"),
      writes && textField(tool, "productionEffect", "Effect on production to allow once", "None")),
    h("div", "actions",
      situation.isUnread
        ? h("button", { type: "button", class: "primary", click: situation.onRead }, "I have read it again")
        : h("button", { class: "primary", "aria-keyshortcuts": "a", click }, label, keyHint("a")),
      others,
      tool.risk !== "read-only" && fillOnlyBox(tool, situation)),
  );
  return form;
}

/** From a decision until the tool is shown as that has left it. */
function isSaving({ id, status }: Detail): boolean {
  return store.pending.has(id) || status !== store.rows.get(id)?.status;
}

function content(tool: Detail, situation: Situation): Child {
  if (isSaving(tool)) return h("div", "actions", h("span", "hint", "Saving…"));
  const { status } = tool;
  const others = [
    status === "skipped" && keyButton("r", "Retry", () => retry(tool)),
    status !== "rejected" && rejectButton(tool),
    (status === "approved" || (status === "rejected" && !tool.gate)) && !tool.inCode && keyButton("u", "Back to undecided", () => undecide(tool)),
  ];
  const isOpen = status === "discovered" || status === "rejected";
  return isOpen && !tool.findings.length ? approvalForm(tool, situation, others) : h("div", "actions", others);
}

export function drawDecision(tool: Detail | undefined, situation: Situation): void {
  const focused = area.contains(document.activeElement) ? document.activeElement : null;
  const field = area.dataset["tool"] === tool?.id && focused?.getAttribute("name");
  area.dataset["tool"] = tool?.id ?? "";
  const state = tool && [tool.id, tool.seal, tool.fillOnly, tool.findings, isSaving(tool), situation.isUnread];
  fillIfChanged(area, state ?? null, () => tool && content(tool, situation));
  if (!focused || focused.isConnected) return;
  // The rest of a note that is being typed must not arrive as shortcuts.
  const successor = field && area.querySelector<HTMLInputElement>(`[name="${field}"]`);
  if (!successor) return focusWork();
  successor.form?.classList.remove("folded");
  successor.focus();
  if (successor.type === "text") successor.selectionStart = successor.value.length;
}

export function pressDecisionKey(key: string): void {
  area.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
}
