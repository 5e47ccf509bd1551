/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all } from "./dom.js";
import { FIELD, scopeOf } from "./fields.js";
import { Refusal, type ToolDefinition } from "./types.js";
import { widgetFor, type Value } from "./widgets.js";

/** What the user last typed into each field and has not sent yet. */
const typed = new WeakMap<EventTarget, Value>();

function fieldsIn(scope: HTMLElement): HTMLElement[] {
  return scope.matches(FIELD) ? [scope] : all(FIELD, scope);
}

function forgetDrafts(scope: HTMLElement): void {
  fieldsIn(scope).forEach((field) => typed.delete(field));
}

export function rememberDrafts(tools: ToolDefinition[], signal: AbortSignal): void {
  const on = (type: string, listener: (target: HTMLElement, event: Event) => void) =>
    window.addEventListener(
      type,
      (event) =>
        event.isTrusted && event.target instanceof HTMLElement && listener(event.target, event),
      { capture: true, signal },
    );

  on("input", (field, event) => {
    // Read once the app has formatted the value.
    if (event instanceof InputEvent) setTimeout(() => typed.set(field, widgetFor(field).read()));
  });
  on("submit", forgetDrafts);
  on("click", (target) => {
    for (const { drive } of tools) {
      const button = drive.commit === "click" && target.closest<HTMLElement>(drive.control);
      if (button) forgetDrafts(scopeOf(drive, button));
    }
  });
}

/** Filling a form would overwrite the user's unsent text, and submitting it would send that text. */
export function refuseIfDraft(scope: HTMLElement): void {
  const hasDraft = fieldsIn(scope).some(
    (field) => typed.get(field) && typed.get(field) === widgetFor(field).read(),
  );
  if (hasDraft) throw new Refusal("blocked", "The user has unsent text.");
}
