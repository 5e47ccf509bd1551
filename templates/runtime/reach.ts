/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, DIALOG, isBehindModal, isEnabled, isUsable, isVisible, namesOf } from "./dom.js";
import { pause, press, pressKey, until } from "./dom.js";
import { fieldFor } from "./fields.js";
import { chooseRow, rowsOf, type Row } from "./rows.js";
import { Refusal, type Drive } from "./types.js";

/** What a call has opened, so that it can be closed again. */
export type Trail = { trigger: HTMLElement; revealed?: HTMLElement }[];

const REVEAL_MS = 3000;
const TRANSITION_MS = 600;

function stepsOf(drive: Drive): string[] {
  return [...(drive.open ?? []), drive.control];
}

function formAt(element: HTMLElement): HTMLElement | undefined {
  const inside = all("form", element);
  const form = element.closest("form") ?? (element as HTMLButtonElement).form;
  return form ?? (inside.length === 1 ? inside[0] : undefined);
}

/** The elements that a step's selector stands for. A marker may sit in or around a form. */
function elementsAt(drive: Drive, step: number): HTMLElement[] {
  const steps = stepsOf(drive);
  const marked = all(steps[step] ?? drive.control);
  if (drive.commit !== "submit" || step < steps.length - 1) return marked;
  return Array.from(new Set(marked.map((element) => formAt(element) ?? element)));
}

/** Style sheets often hide a row's controls until the pointer is over the row. */
function awaitsHover(element: HTMLElement): boolean {
  const hiddenByScript = element.closest("[hidden]") !== null || element.style.display === "none";
  return !hiddenByScript && element.parentElement !== null && isVisible(element.parentElement);
}

/** A button is often disabled only until its fields are filled in. */
function isReady(drive: Drive, element: HTMLElement): boolean {
  if (isUsable(element)) return true;
  const locator = drive.fields?.[0];
  const field = locator && element.matches(drive.control) && fieldFor(drive, element, locator);
  return !!field && isVisible(element) && isUsable(field);
}

function canStartAt(drive: Drive, element: HTMLElement): boolean {
  const usable =
    isReady(drive, element) || (drive.row === true && awaitsHover(element) && isEnabled(element));
  return usable && !isBehindModal(element);
}

export function isAvailable(drive: Drive): boolean {
  return elementsAt(drive, 0).some((element) => canStartAt(drive, element));
}

/** Disabled rows are included, so that a key that means one of them cannot match another. */
export function rowsFor(drive: Drive): Row[] {
  const selector = stepsOf(drive)[0] ?? drive.control;
  const anchors = all(selector).filter(
    (anchor) => isVisible(anchor) || isUsable(anchor) || awaitsHover(anchor),
  );
  return rowsOf(anchors, selector);
}

function theOne(elements: HTMLElement[]): HTMLElement {
  const first = elements[0];
  if (!first) throw new Refusal("blocked", "The control is missing or disabled.");
  const oneRadioGroup = elements.every((element) => element.matches("[type=radio], [role=radio]"));
  if (elements.length > 1 && !oneRadioGroup)
    throw new Refusal("ambiguous", "Several controls match.");
  return first;
}

/** The usable control, without opening anything. */
export function shownControl(drive: Drive, key: string): HTMLElement {
  const last = stepsOf(drive).length - 1;
  return last === 0
    ? firstStep(drive, key).element
    : theOne(elementsAt(drive, last).filter(isUsable));
}

function firstStep(drive: Drive, key: string): { element: HTMLElement; row?: Row } {
  const usable = elementsAt(drive, 0).filter((element) => canStartAt(drive, element));
  if (!drive.row) return { element: theOne(usable) };
  const row = chooseRow(rowsFor(drive), key);
  const form = formAt(row.anchor);
  return {
    element: theOne(usable.filter((element) => element === row.anchor || element === form)),
    row,
  };
}

/**
 * Presses the controls that lead to the action's own, and returns that one. `check` is given each
 * later step that is already showing, and may refuse to disturb it.
 */
export async function reach(
  drive: Drive,
  key: string,
  trail: Trail,
  check?: (showing: HTMLElement) => void,
): Promise<HTMLElement> {
  await until(() => isAvailable(drive), TRANSITION_MS);
  const start = firstStep(drive, key);
  let current = start.element;

  for (let step = 1; step < stepsOf(drive).length; step++) {
    const before = elementsAt(drive, step).filter(isUsable);
    before.forEach((element) => check?.(element));
    // What another row was already showing is not ours.
    const isOurs = (element: HTMLElement) =>
      !start.row || start.row.element.contains(element) || !before.includes(element);
    const present = () => elementsAt(drive, step).filter(isOurs);
    const usable = () => present().filter((element) => isReady(drive, element));

    const wasShowing = usable().length > 0;
    if (wasShowing && current.matches("[aria-expanded=true], [aria-selected=true]")) {
      current = theOne(usable());
      continue;
    }
    // Even when the next step is showing: a form that creates and edits must be told which to do.
    press(current);
    await pause(wasShowing ? 100 : 0);
    if (wasShowing && usable().length === 0) press(current);

    const opened: Trail[number] = { trigger: current };
    if (!wasShowing) trail.push(opened);
    await until(
      () => present().some((element) => isVisible(element) || isUsable(element)),
      REVEAL_MS,
    );
    await until(() => usable().length > 0, TRANSITION_MS);
    current = opened.revealed = theOne(usable());
  }
  return current;
}

function dismissButton(revealed: HTMLElement): HTMLElement | undefined {
  const dialog = revealed.closest(DIALOG);
  return (dialog ? all("button", dialog) : []).find(
    (button) =>
      button !== revealed &&
      !button.matches("form [type=submit], [form]") &&
      namesOf(button).some((name) => name === "cancel" || name === "close"),
  );
}

/** Closes what `reach` opened, last first. */
export async function retreat(trail: Trail): Promise<void> {
  for (const { trigger, revealed } of trail.splice(0).reverse()) {
    const closed = () =>
      revealed ? !(isVisible(revealed) || isUsable(revealed)) : !isBehindModal(trigger);
    if (revealed && closed()) continue;
    pressKey(revealed ?? document.activeElement ?? trigger, "Escape");
    // Only a real key press closes a native dialog.
    revealed?.closest("dialog")?.close();
    await pause();
    if (await until(closed, TRANSITION_MS)) continue;
    const way = trigger.matches("[aria-expanded=true]")
      ? trigger
      : revealed && dismissButton(revealed);
    if (!way) continue;
    press(way);
    await until(closed, TRANSITION_MS);
  }
}
