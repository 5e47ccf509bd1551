// Sends decisions. The page shows each as made at once, and takes that back if it is refused.
import { post, sentence } from "./api.js";
import { count } from "./dom.js";
import { announce, refresh, store } from "./store.js";
import { complain, tell } from "./toasts.js";
import type { Approval, Decision, Outcome, Row, Sealed, Status } from "./types.js";
import { chooseNextUndecided, chosen, reveal } from "./view.js";

const waiting: { decision: Decision; settle: (outcome: Outcome) => void }[] = [];
let isSending = false;

/** What is decided while one request is under way goes with the next, and costs one save. */
async function sendWaiting(): Promise<void> {
  isSending = true;
  while (waiting.length) {
    const batch = waiting.splice(0);
    const outcomes = await post<Outcome[]>("decisions", batch.map(({ decision }) => decision)).catch(
      (error: Error): Outcome[] => batch.map(() => ({ refused: error.message })),
    );
    await refresh();
    outcomes.forEach((outcome, index) => {
      if (outcome.commentsKeptIn) complain(`The manifest is plain JSON again. Your comments are in \`${outcome.commentsKeptIn}\`.`);
      batch[index]?.settle(outcome);
    });
  }
  isSending = false;
}

export function send(decision: Decision): Promise<Outcome> {
  return new Promise((settle) => {
    waiting.push({ decision, settle });
    if (!isSending) void sendWaiting();
  });
}

addEventListener("beforeunload", (event) => {
  if (isSending) event.preventDefault();
});

export function sealed(rows: Row[]): Sealed[] {
  return rows.map(({ id, seal }) => [id, seal]);
}

/** For each decision that can be taken back, the tools as it left them. */
const history: Promise<Sealed[]>[] = [];

function named(tools: Sealed[]): string {
  return tools.length === 1 ? `\`${tools[0]?.[0]}\`` : count(tools.length, "tool");
}

async function awaitOutcome(decision: Decision & { tools: Sealed[] }, verb: string, canUndo: boolean): Promise<Sealed[]> {
  const { tools = [], refused } = await send(decision);
  for (const [id] of decision.tools) store.pending.delete(id);
  announce("rows");
  if (refused) {
    const act = () => reveal(decision.tools[0]?.[0] ?? "");
    complain(`Not saved for ${named(decision.tools)}: ${refused}.`, { label: "Show", act });
  } else {
    tell(`${verb} ${named(tools)}.`, ...(canUndo ? [{ label: "Undo", key: "z", act: () => void undo() }] : []));
  }
  return tools;
}

function decide(rows: Row[], decision: Decision & { tools: Sealed[] }, status: Status, verb: string): void {
  if (store.live) return tell("A command is at work here. Decide when it has ended.");
  if (rows.some(({ id }) => store.pending.has(id))) return;
  const wasOpen = rows.every((row) => row.status === "discovered" || row.gate);
  const canUndo = wasOpen && status !== "discovered";
  const before = chosen()?.id;
  for (const { id } of rows) store.pending.set(id, status);
  announce("rows");
  // A filter on the status may have moved on already.
  if (canUndo && chosen()?.id === before && rows.some(({ id }) => id === before)) chooseNextUndecided();
  const outcome = awaitOutcome(decision, verb, canUndo);
  if (canUndo) history.push(outcome);
}

export function approve(row: Row, approval: Approval): void {
  decide([row], { action: "approve", tools: sealed([row]), ...approval }, "approved", "Approved");
}

export function approveInBulk(rows: Row[]): void {
  decide(rows, { action: "bulk", tools: sealed(rows) }, "approved", "Approved");
}

export function reject(rows: Row[]): void {
  decide(rows, { action: "reject", tools: sealed(rows) }, "rejected", "Rejected");
}

export function undecide(row: Row): void {
  decide([row], { action: "undecide", tools: sealed([row]) }, "discovered", "Took back the decision on");
}

export function retry(row: Row): void {
  decide([row], { action: "retry", tools: sealed([row]) }, "approved", "The next run will retry");
}

export async function undo(): Promise<void> {
  const tools = await history.pop();
  if (!tools?.length) return tell("There is nothing to undo.");
  const { refused } = await send({ action: "undecide", tools });
  if (refused) return complain(sentence(refused));
  reveal(tools[0]?.[0] ?? "");
  tell(`Took back the decision on ${named(tools)}.`);
}
