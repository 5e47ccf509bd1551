// Keeps the right-hand pane on the chosen tool.
import { get, sentence } from "./api.js";
import { chainView, patchView } from "./code.js";
import { drawDecision, wantsFillOnly } from "./decision_form.js";
import { byId, fill, h, prose, type Child } from "./dom.js";
import { openEditor } from "./editor.js";
import { on } from "./store.js";
import { toolPage } from "./tool_page.js";
import type { Chain, Detail, Patch } from "./types.js";
import { chosen } from "./view.js";

/** Long enough not to analyse each tool that a held key passes. */
const DWELL_MILLISECONDS = 120;

const pane = byId("detail");
const slots = { chain: h("div", { id: "chain" }), patch: h("div", { id: "patch" }) };

let shown: Detail | undefined;
let asked = "";
let isUnread = false;

/** The chosen tool, once it is on the screen. Only that can be approved. */
export function shownTool(): Detail | undefined {
  return shown?.id === chosen()?.id ? shown : undefined;
}

function contractOf(tool: Detail): string {
  return JSON.stringify([tool.description, tool.risk, tool.reaches, tool.inputSchema, tool.annotations, tool.route, tool.auth, tool.kind]);
}

let inspection = Promise.resolve();

/** One question at a time, and none about a tool that has been left meanwhile. */
function inspect<Answer>(tool: Detail, name: keyof typeof slots, query: Record<string, string>, draw: (answer: Answer) => Child): void {
  const slot = slots[name];
  slot.ariaBusy = "true";
  const dwelt = new Promise((resolve) => setTimeout(resolve, DWELL_MILLISECONDS));
  inspection = Promise.all([inspection, dwelt]).then(async () => {
    if (shown !== tool) return;
    const content = await get<Answer>(name, { id: tool.id, ...query }).then(draw, (error) => h("p", "error", prose(sentence(error))));
    if (shown !== tool) return;
    fill(slot, content);
    slot.ariaBusy = "false";
  });
}

function inspectPatch(tool: Detail): void {
  inspect<Patch>(tool, "patch", wantsFillOnly(tool) ? { fillOnly: "yes" } : {}, patchView);
}

function drawForm(): void {
  drawDecision(shown, {
    isUnread,
    onRead: () => {
      isUnread = false;
      drawForm();
    },
    onFillOnly: inspectPatch,
  });
}

export function editShownTool(): void {
  const tool = shownTool();
  // One's own edit needs no second reading.
  if (tool) openEditor(tool, (description) => (tool.description = description));
}

function show(tool: Detail): void {
  const before = shown?.id === tool.id ? shown : undefined;
  isUnread = before !== undefined && (isUnread || contractOf(before) !== contractOf(tool));
  shown = tool;
  if (!before) for (const slot of Object.values(slots)) fill(slot);
  const top = before ? pane.scrollTop : 0;
  const hadFocus = pane.contains(document.activeElement);
  fill(pane, toolPage(tool, slots, editShownTool));
  pane.scrollTop = top;
  if (hadFocus) pane.focus();
  drawForm();
  inspect<Chain>(tool, "chain", {}, chainView);
  inspectPatch(tool);
}

function showNothing(content: Child): void {
  shown = undefined;
  fill(pane, content);
  drawForm();
}

async function follow(): Promise<void> {
  const row = chosen();
  const wanted = row ? `${row.id} ${row.seal}` : "";
  if (wanted === asked) return drawForm();
  asked = wanted;
  if (!row) return showNothing(null);
  try {
    const tool = await get<Detail>("tool", { id: row.id });
    if (asked === wanted) show(tool);
  } catch (error) {
    if (asked === wanted) showNothing(h("p", "error", prose(sentence(error))));
  }
}

export function startDetail(): void {
  on("choice", () => void follow());
}
