/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { isBehindModal, textOf, until } from "./dom.js";
import { refuseIfDraft } from "./drafts.js";
import { checkSubmittable, commit, fill, finalControl, scopeOf, type Undo } from "./fields.js";
import { observe, pageState } from "./outcome.js";
import { isAvailable, reach, readyAt, TRANSITION_MS } from "./reach.js";
import { describeRow, rowsOf } from "./rows.js";
import { checkInput } from "./schema.js";
import { refuse, type Answer, type Drive, type Input, type ToolDefinition } from "./types.js";

/** After these the action has happened or still may, so the page is left as it is. */
const STANDS = ["ok", "filled", "partial", "pending", "navigating"];
const MAX_ROWS = 50;
const MAX_TEXT = 4000;

/** Only what is rendered can be read, and a list may have further pages. */
function read(drive: Drive): Answer {
  const elements = readyAt(drive, drive.open?.length ?? 0);
  const answer: Answer = {
    status: "ok",
    message: "The page shows this, and may have more.",
    partial: true,
  };
  if (drive.row) answer["rows"] = rowsOf(elements.slice(0, MAX_ROWS), true).map(describeRow);
  else answer["text"] = elements.map(textOf).join("\n").slice(0, MAX_TEXT);
  return answer;
}

async function operate(
  tool: ToolDefinition,
  input: Input,
  undos: Undo[],
  signal?: AbortSignal,
): Promise<Answer> {
  const drive = tool.drive as Drive;
  const changes = drive.commit === "change";
  const stopIfCancelled = () =>
    signal?.aborted && refuse("blocked", "Cancelled. Nothing has been sent.");
  // Text in a search box, or in a field that saves as it changes, is not waiting to be sent.
  const protectDraft = (element: HTMLElement) =>
    tool.annotations.readOnlyHint || changes || refuseIfDraft(scopeOf(drive, element));

  checkInput(input, tool.inputSchema);
  stopIfCancelled();
  const atRest = pageState();
  const control = await reach(drive, String(input["key"]), undos, protectDraft);
  if (drive.read) return read(drive);
  protectDraft(control);

  if (!changes) {
    await fill(drive, control, input, undos);
    await checkSubmittable(drive, control);
  }
  stopIfCancelled();
  if (tool.fillOnly) {
    finalControl(drive, control)?.focus();
    return { status: "filled", message: "Nothing has been sent. The user must confirm." };
  }

  const answer = await observe(tool, scopeOf(drive, control), atRest, async () => {
    // Where the change is the commit, changing it back would be a second write.
    if (!changes) commit(drive, control);
    else if (!(await fill(drive, control, input))) refuse("unchanged", "The field has that value.");
  });
  // The app is asking for confirmation, and what the user confirms must stay in the form.
  if (answer.status === "ui_changed" && control.isConnected && isBehindModal(control))
    undos.length = 0;
  return answer;
}

/** Carries out one call. Never throws: an agent can act on an answer, but sees no exception's text. */
export async function call(
  tool: ToolDefinition,
  input?: Input,
  signal?: AbortSignal,
): Promise<Answer> {
  const drive = tool.drive as Drive;
  const undos: Undo[] = [];
  const answer: Answer = await operate(tool, input ?? {}, undos, signal).catch((error) =>
    error.status ? error : { status: "failed", message: String(error) },
  );
  if (drive.read || !STANDS.includes(answer.status))
    for (const undo of undos) await undo().catch(() => (answer["restored"] = false));
  // Let a dialog finish closing, or the tool would vanish just as its answer arrives.
  if (drive.open?.[0] && answer.status !== "navigating")
    await until(() => isAvailable(drive), TRANSITION_MS);
  return answer;
}
