/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, holds } from "./dom.js";
import { FIELD, scopeOf } from "./fields.js";
import { refuse, type Drive, type ToolDefinition } from "./types.js";
import { widgetFor, type Value } from "./widgets.js";

/** What the user last typed into each field and has not sent yet. */
const typed = new WeakMap<HTMLElement, Value>();

function fieldsIn(scope: HTMLElement): HTMLElement[] {
  return [scope, ...all(FIELD, scope)];
}

function forgetDrafts(scope: HTMLElement): void {
  fieldsIn(scope).forEach((field) => typed.delete(field));
}

/** To be told of each `input`, `submit` and `click`. */
export function noteDrafts(tools: ToolDefinition[], event: Event): void {
  const target = event.composedPath()[0] as HTMLElement;
  if (!event.isTrusted) return;
  // Read once the app has formatted the value.
  if (event instanceof InputEvent) setTimeout(() => typed.set(target, widgetFor(target).read()));
  if (event.type === "submit") forgetDrafts(target);
  if (event.type !== "click") return;
  for (const { drive } of tools as { drive: Drive }[]) {
    const button =
      drive.commit === "click" && all(drive.control).find((each) => holds(each, target));
    if (button) forgetDrafts(scopeOf(drive, button));
  }
}

/** Filling a form would overwrite the user's unsent text, and submitting it would send that text. */
export function refuseIfDraft(scope: HTMLElement): void {
  if (
    fieldsIn(scope).some(
      (field) => typed.get(field) && typed.get(field) === widgetFor(field).read(),
    )
  )
    refuse("blocked", "The user has unsent text.");
}
