/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { isBehindModal, until } from "./dom.js";
import { refuseIfDraft } from "./drafts.js";
import { checkSubmittable, commit, fill, finalControl, scopeOf, type Undo } from "./fields.js";
import { observe, pageState } from "./outcome.js";
import { isAvailable, reach, retreat, type Trail } from "./reach.js";
import { inputProblems } from "./schema.js";
import { Refusal, type Answer, type Input, type Status, type ToolDefinition } from "./types.js";

/** After these the action has happened or still may, so the page is left as it is. */
const STANDS: Status[] = ["ok", "filled", "partial", "pending", "navigating"];
const CLOSE_MS = 600;

interface Progress {
  trail: Trail;
  undos: Undo[];
}

async function operate(
  tool: ToolDefinition,
  input: Input,
  progress: Progress,
  signal?: AbortSignal,
): Promise<Answer> {
  const { drive } = tool;
  const stopIfCancelled = () => {
    if (signal?.aborted) throw new Refusal("blocked", "Cancelled. Nothing has been sent.");
  };
  // Text in a search box, or in a field that saves as it changes, is not waiting to be sent.
  const minds = !tool.annotations.readOnlyHint && drive.commit !== "change";
  const protectDraft = (element: HTMLElement) => minds && refuseIfDraft(scopeOf(drive, element));

  stopIfCancelled();
  const atRest = pageState();
  const control = await reach(drive, String(input["key"] ?? ""), progress.trail, protectDraft);
  protectDraft(control);

  if (drive.commit !== "change") {
    await fill(drive, control, input, progress.undos);
    await checkSubmittable(drive, control);
  }
  stopIfCancelled();
  if (tool.fillOnly) {
    finalControl(drive, control)?.focus();
    return {
      status: "filled",
      message: "Nothing has been sent. The user must confirm.",
    };
  }

  const answer = await observe(tool, scopeOf(drive, control), atRest, async () => {
    if (drive.commit !== "change") return commit(drive, control);
    if (!(await fill(drive, control, input)))
      throw new Refusal("unchanged", "The field has that value.");
  });
  // The app is asking for confirmation, and what the user confirms must stay in the form.
  if (answer.status === "ui_changed" && control.isConnected && isBehindModal(control)) {
    progress.trail.length = progress.undos.length = 0;
  }
  return answer;
}

/** Carries out one call. Never throws: an agent can act on an answer, but sees no exception's text. */
export async function call(
  tool: ToolDefinition,
  input: unknown,
  signal?: AbortSignal,
): Promise<Answer> {
  const progress: Progress = { trail: [], undos: [] };
  let answer: Answer;
  try {
    const problems = inputProblems(input ?? {}, tool.inputSchema);
    if (problems.length > 0) throw new Refusal("invalid", `${problems.join("; ")}.`);
    answer = await operate(tool, (input ?? {}) as Input, progress, signal);
  } catch (error) {
    answer = error instanceof Refusal ? error.answer : { status: "failed", message: String(error) };
  }

  const opened = progress.trail.length > 0;
  if (!STANDS.includes(answer.status)) {
    for (const undo of progress.undos) await undo().catch(() => (answer["restored"] = false));
    await retreat(progress.trail);
  }
  // Let a dialog finish closing, or the tool would vanish just as its answer arrives.
  if (opened && !tool.fillOnly && answer.status !== "navigating")
    await until(() => isAvailable(tool.drive), CLOSE_MS);
  return answer;
}
