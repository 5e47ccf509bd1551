/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, bareName, emit, fold, isEnabled, isUsable, isVisible, lineage } from "./dom.js";
import { membersOf, namesOf, pause, press, pressKey, until } from "./dom.js";
import { Refusal, type Drive, type FieldLocator, type Input } from "./types.js";
import { widgetFor, type Value, type Widget } from "./widgets.js";

export const FIELD =
  "input:not([type=submit], [type=button]), textarea, select, [role=combobox]," +
  "[aria-haspopup=listbox], [role=radiogroup], [role=radio], [role=checkbox], [role=switch]";

/** Puts one field back as it was. */
export type Undo = () => Promise<void>;

const RENDER_MS = 1000;

/** The field that an element is or wraps. */
function fieldAt(element: HTMLElement): HTMLElement {
  return element.matches(FIELD) ? element : all(FIELD, element)[0] ?? element;
}

export function findField(
  scope: HTMLElement,
  locator: Omit<FieldLocator, "param">,
): HTMLElement | undefined {
  const outside =
    scope instanceof HTMLFormElement
      ? membersOf(scope).filter((member) => member.matches(FIELD))
      : [];
  const fields = [...all(FIELD, scope), ...outside];
  const { selector, name, id, label, placeholder } = locator;
  const attempts = [
    selector ? all(selector, scope).map(fieldAt) : [],
    fields.filter((field) => name && field.getAttribute("name") === name),
    fields.filter((field) => id && field.id === id),
    fields.filter((field) => label && namesOf(field).includes(bareName(label))),
    fields.filter(
      (field) => placeholder && fold(field.getAttribute("placeholder")) === fold(placeholder),
    ),
  ];
  const matches = attempts.find((attempt) => attempt.length > 0) ?? [];
  return matches.find(isVisible) ?? matches[0];
}

function controlIsTheField(drive: Drive): boolean {
  return drive.commit === "enter" || drive.commit === "change";
}

/** The part of the page that holds the action's fields. */
export function scopeOf(drive: Drive, control: HTMLElement): HTMLElement {
  const locators = drive.fields ?? [];
  if (control instanceof HTMLFormElement || (controlIsTheField(drive) && locators.length < 2))
    return control;
  const counts = lineage(control).map(
    (scope) => locators.filter((locator) => findField(scope, locator)).length,
  );
  return lineage(control)[counts.indexOf(Math.max(...counts))] ?? control;
}

export function fieldFor(
  drive: Drive,
  control: HTMLElement,
  locator: FieldLocator,
): HTMLElement | undefined {
  if (controlIsTheField(drive) && drive.fields?.length === 1) return fieldAt(control);
  return findField(scopeOf(drive, control), locator);
}

/** Letters and digits only, because an input mask may add its own punctuation. */
function essence(value: Value): string {
  return fold(String(value)).replace(/[\s!-/:-@[-`{-~]/g, "");
}

function checkLimits(field: HTMLElement, widget: Widget, param: string, value: Value): void {
  const takesText = field.matches("input:not([type=hidden], [readonly]), textarea:not([readonly])");
  if (!isEnabled(field) || (widget.kind === "text" && !takesText)) {
    throw new Refusal("blocked", `The field ${param} is disabled.`);
  }
  // The browser applies these limits to typed text only. Both are -1 where there is none.
  const { minLength, maxLength } = field as HTMLInputElement;
  const { length } = String(value);
  if ((length > 0 && length < minLength) || (maxLength >= 0 && length > maxLength)) {
    throw new Refusal("invalid", `${param} is too ${length < minLength ? "short" : "long"}.`);
  }
}

/** Writes the given parameters, and adds the way back to `undos`. False if no field changed. */
export async function fill(
  drive: Drive,
  control: HTMLElement,
  input: Input,
  undos: Undo[] = [],
): Promise<boolean> {
  const values = new Map(Object.entries(input));
  const typing = drive.commit === "enter";
  let changed = false;
  for (const locator of drive.fields ?? []) {
    const { param } = locator;
    const given = values.get(param);
    if (given === undefined) continue;
    const value = typeof given === "boolean" ? given : String(given);
    // An earlier field may decide whether this one is rendered.
    const field = await until(() => fieldFor(drive, control, locator), RENDER_MS);
    if (!field) throw new Refusal("not_found", `The field ${param} is missing.`);

    const widget = widgetFor(field);
    const previous = widget.read();
    if (previous === value) continue;
    checkLimits(field, widget, param, value);
    changed = true;
    // Where the change is the commit, changing it back would be a second write.
    if (drive.commit === "change") {
      await widget.write(value);
      continue;
    }
    undos.unshift(async () => {
      if (field.isConnected && widget.read() !== previous) await widget.write(previous, typing);
    });
    await widget.write(value, typing);
    await pause();
    const kept = () => widget.kind === "choice" || essence(widget.read()).includes(essence(value));
    if (!(await until(kept, 200))) throw new Refusal("invalid", `The page rejected ${param}.`);
  }
  return changed;
}

/** What a user would press last. A form without a submit button has none. */
export function finalControl(drive: Drive, control: HTMLElement): HTMLElement | undefined {
  if (drive.commit !== "submit") return drive.commit === "click" ? control : fieldAt(control);
  const selector = drive.submit;
  if (selector) {
    const button = lineage(control)
      .map((scope) => all(selector, scope).find(isVisible))
      .find(Boolean);
    if (!button) throw new Refusal("not_found", "The submit button is missing.");
    return button;
  }
  const members = control instanceof HTMLFormElement ? membersOf(control) : all("button", control);
  const buttons = members.filter(
    (member) => (member as HTMLButtonElement).type === "submit" && isVisible(member),
  );
  return buttons.find((button) => button.hasAttribute("type")) ?? buttons[0];
}

/** Refuses what the browser or a disabled button would stop a user from submitting. */
export async function checkSubmittable(drive: Drive, control: HTMLElement): Promise<void> {
  if (drive.commit !== "submit") return;
  if (control instanceof HTMLFormElement && !control.hasAttribute("novalidate")) {
    const member = membersOf(control).find((each) => each.matches(":invalid")) as
      | HTMLInputElement
      | undefined;
    if (member) throw new Refusal("invalid", `${member.name}: ${member.validationMessage}`);
  }
  const ready = () => {
    const button = finalControl(drive, control);
    return !button || isUsable(button);
  };
  if (!(await until(ready, RENDER_MS)))
    throw new Refusal("invalid", "The submit button stays disabled.");
}

/** Takes the last step. For a "change" action, filling the field was that step. */
export function commit(drive: Drive, control: HTMLElement): void {
  const last = finalControl(drive, control);
  if (!last) {
    HTMLFormElement.prototype.requestSubmit.call(control);
  } else if (drive.commit === "enter") {
    if (!pressKey(last, "Enter")) return;
    emit(last, "change");
    (last as HTMLInputElement).form?.requestSubmit();
  } else if (drive.commit !== "change") {
    if (!isEnabled(last)) throw new Refusal("blocked", "The control is missing or disabled.");
    press(last);
  }
}
