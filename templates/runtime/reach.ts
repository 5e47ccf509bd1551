/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, emit, fold, holds, isBehindModal, isEnabled, isUsable, isVisible } from "./dom.js";
import { namesOf, pause, press, pressKey, unique, until } from "./dom.js";
import { fieldFor, type Undo } from "./fields.js";
import { chooseRow, rowsOf, type Row } from "./rows.js";
import { refuse, type Drive } from "./types.js";

const REVEAL_MS = 3000;
export const TRANSITION_MS = 600;

function marksAt({ open, read, control, names }: Drive, step: number): HTMLElement[] {
  const wanted = names?.[step]?.map(fold);
  const marks = all(open?.[step] ?? read ?? control).filter(
    (mark) => !wanted?.[0] || namesOf(mark).some((name) => wanted.includes(name)),
  );
  // Of a button in a button, the inner one is pressed, and both hear of it.
  return marks.filter((mark, index) => marks[index + 1]?.parentElement?.closest("button") !== mark);
}

/** What a marked element stands for: a marker may sit in or around a form. */
function meantBy(drive: Drive, step: number, mark: HTMLElement): HTMLElement {
  if (drive.open?.[step] || drive.commit !== "submit") return mark;
  const inside = all("form", mark);
  return (
    mark.closest("form") ??
    (mark as HTMLButtonElement).form ??
    (inside[1] ? mark : inside[0] ?? mark)
  );
}

/** The step whose control repeats, if one does. */
export function rowStep(drive: Drive): number | undefined {
  return drive.row && !drive.read ? drive.rowStep ?? 0 : undefined;
}

/** Style sheets often hide a row's controls until the pointer is over the row. */
function isShown(element: HTMLElement, repeats: boolean): boolean {
  const hiddenByScript = element.closest("[hidden]") || element.style.display === "none";
  return (
    isVisible(element) ||
    isUsable(element) ||
    (repeats && !hiddenByScript && isVisible(element.parentElement ?? element))
  );
}

/** The elements of a step that could be used now. */
export function readyAt(drive: Drive, step: number): HTMLElement[] {
  const locator = !drive.open?.[step] && drive.fields?.[0];
  const isReady = (element: HTMLElement) => {
    if (isUsable(element)) return true;
    if (element.matches("form") || !isShown(element, step === rowStep(drive))) return false;
    // A button is often disabled only until its fields are filled in.
    return (
      isEnabled(element) || (locator && isUsable(fieldFor(drive, element, locator) ?? element))
    );
  };
  return unique(marksAt(drive, step).map((mark) => meantBy(drive, step, mark))).filter(isReady);
}

export function isAvailable(drive: Drive): boolean {
  return (
    !!location.href.match(drive.page ?? "") &&
    readyAt(drive, 0).some((element) => !isBehindModal(element))
  );
}

/** Disabled rows are included, so that a key that means one of them cannot match another. */
export function rowsAt(drive: Drive, step: number): Row[] {
  return rowsOf(marksAt(drive, step).filter((element) => isShown(element, true)));
}

export function theOne(elements: HTMLElement[]): HTMLElement {
  if (elements[1] && !elements.every((element) => element.matches("[type=radio],[role=radio]")))
    refuse("ambiguous", "Several controls match.");
  return elements[0] ?? refuse("blocked", "The control is missing or disabled.");
}

/** Closes what pressing `trigger` has revealed. */
async function close(trigger: HTMLElement, revealed?: HTMLElement): Promise<void> {
  const isClosed = () => (revealed ? !isShown(revealed, false) : !isBehindModal(trigger));
  if (revealed && isClosed()) return;
  pressKey(revealed ?? document.activeElement ?? trigger, "Escape");
  // Only a real key press closes a native dialog.
  revealed?.closest("dialog")?.close();
  if (await until(isClosed, TRANSITION_MS)) return;
  const dialog = revealed?.closest<HTMLElement>("[role=dialog],[role=alertdialog]");
  const way = trigger.matches("[aria-expanded=true]")
    ? trigger
    : dialog &&
      all("button:not(form [type=submit],[form])", dialog).find(
        (button) =>
          button !== revealed && namesOf(button).some((name) => /^(cancel|close)$/.test(name)),
      );
  if (way) press(way);
  await until(isClosed, TRANSITION_MS);
}

/**
 * Presses the controls that lead to the action's own, and returns that one. The way back is added
 * to `undos`. `check` is given each later step that is already showing, and may refuse.
 */
export async function reach(
  drive: Drive,
  key: string,
  undos: Undo[],
  check?: (showing: HTMLElement) => void,
): Promise<HTMLElement> {
  await until(() => isAvailable(drive), TRANSITION_MS);
  let candidates = readyAt(drive, 0).filter((element) => !isBehindModal(element));
  let row: Row | undefined;

  for (let step = 0; ; ) {
    if (step === rowStep(drive)) {
      row = chooseRow(rowsAt(drive, step), key);
      const meant = meantBy(drive, step, row.anchor);
      candidates = candidates.filter((element) => element === meant);
    }
    if (!drive.open?.[step])
      return theOne(drive.read || drive.either ? candidates.slice(0, 1) : candidates);
    const trigger = theOne(candidates);
    const isDouble = step++ === drive.doubleClick;
    const before = readyAt(drive, step).filter(isUsable);
    before.forEach((element) => check?.(element));
    // What another row, or another user of a shared component, was already showing is not ours.
    const isOurs = (element: HTMLElement) =>
      !before.includes(element) || (row ? holds(row.element, element) : !drive.shared);
    const find = () => (candidates = readyAt(drive, step).filter(isOurs))[0];

    const wasShowing = before.some(isOurs);
    if (!wasShowing) undos.unshift(() => close(trigger, revealed));
    // Even when the next step is showing: a form that creates and edits must be told which to do.
    if (!wasShowing || !trigger.matches("[aria-expanded=true],[aria-selected=true]")) {
      if (isDouble) emit(trigger, "dblclick", MouseEvent);
      else press(trigger);
      await pause(wasShowing ? 100 : 0);
      if (wasShowing && !find()) press(trigger);
    }
    const revealed = await until(find, REVEAL_MS + (drive.settleMs ?? 0));
  }
}
