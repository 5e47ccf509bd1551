// Every shortcut, and the dialog that lists them.
import { BULK_ACTIONS, confirmBulk } from "./bulk.js";
import { pressDecisionKey } from "./decision_form.js";
import { undo } from "./decisions.js";
import { editShownTool, shownTool } from "./detail.js";
import { byId, fill, h } from "./dom.js";
import { focusSearch } from "./filters.js";
import { showPane } from "./list.js";
import { choose, chooseNextUndecided, stepGroup, view } from "./view.js";

interface Shortcut {
  keys: string[];
  meaning: string;
  act: (key: string) => void;
  /** Only a shortcut that moves about may be held down. */
  repeats?: boolean;
  inAnyView?: boolean;
}

const VIEWS: Record<string, string> = { 1: "#tools", 2: "#policy", 3: "#run" };

const decideBy = (key: string) => shownTool() && pressDecisionKey(key);
const showKeys = () => byId<HTMLDialogElement>("keys").showModal();

const SHORTCUTS: Shortcut[] = [
  { keys: ["j", "k"], meaning: "Next and previous tool", repeats: true, act: (key) => choose(view.at + (key === "j" ? 1 : -1)) },
  { keys: ["n"], meaning: "Next undecided tool", repeats: true, act: chooseNextUndecided },
  { keys: ["]", "["], meaning: "Next and previous group", repeats: true, act: (key) => stepGroup(key === "]" ? 1 : -1) },
  { keys: ["d", "f"], meaning: "Scroll the tool up and down", repeats: true, act: (key) => byId("detail").scrollBy(0, key === "f" ? 240 : -240) },
  { keys: ["/"], meaning: "Search", act: focusSearch },
  { keys: ["a"], meaning: "Approve, or go to the note", act: decideBy },
  { keys: ["x"], meaning: "Reject", act: decideBy },
  { keys: ["u"], meaning: "Back to undecided", act: decideBy },
  { keys: ["r"], meaning: "Retry a skipped tool", act: decideBy },
  { keys: ["e"], meaning: "Edit the name and description", act: editShownTool },
  { keys: ["z"], meaning: "Undo the last decision", act: () => void undo() },
  ...BULK_ACTIONS.map((action) => ({
    keys: [action.key],
    meaning: `${action.verb} all ${action.kind} tools shown`,
    act: () => confirmBulk(action),
  })),
  { keys: Object.keys(VIEWS), meaning: "Tools, policy, run", inAnyView: true, act: (key) => (location.hash = VIEWS[key] ?? "") },
  { keys: ["?"], meaning: "These keys", inAnyView: true, act: showKeys },
];

function onKey(event: KeyboardEvent): void {
  // Some layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  const isChord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (isChord || document.querySelector("dialog[open]")) return;
  const showsTools = !byId("tools").hidden;
  if (event.key === "Escape" && showsTools) return showPane("list");
  const isTyping = (event.target as Element).matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
  if (isTyping || !shortcut || !byId<HTMLInputElement>("keys-on").checked) return;
  event.preventDefault();
  if ((showsTools || shortcut.inAnyView) && (!event.repeat || shortcut.repeats)) shortcut.act(event.key);
}

export function startKeys(): void {
  const shown = (key: string) => (/^[A-Z]$/.test(key) ? `Shift ${key}` : key);
  const lines = [...SHORTCUTS, { keys: ["↵", "Esc"], meaning: "Into the tool, and back to the list" }];
  fill(byId("key-list"), lines.map(({ keys, meaning }) =>
    h("div", {}, h("dt", {}, keys.map((key) => h("kbd", {}, shown(key)))), h("dd", {}, meaning)),
  ));
  byId("show-keys").addEventListener("click", showKeys);
  addEventListener("keydown", onKey);
}
