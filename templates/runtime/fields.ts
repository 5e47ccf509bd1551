/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, emit, fold, isEnabled, isVisible, lineage, membersOf } from "./dom.js";
import { namesOf, pause, press, pressKey, tidy, until } from "./dom.js";
import { refuse, type Drive, type FieldLocator, type Input } from "./types.js";
import { TEXT, widgetFor, type Value } from "./widgets.js";

export const FIELD = `${TEXT},select,[role=radiogroup],[role=combobox],[aria-haspopup=listbox],[aria-checked]`;

/** Puts one thing back as it was. */
export type Undo = () => Promise<unknown>;

const RENDER_MS = 1000;

/** The field that an element is or wraps. */
function fieldAt(element: HTMLElement): HTMLElement {
  return element.matches(FIELD) ? element : all(FIELD, element)[0] ?? element;
}

export function findField(
  scope: HTMLElement,
  locator: Omit<FieldLocator, "param">,
): HTMLElement | undefined {
  const fields = [...all(FIELD, scope), ...membersOf(scope)].filter((field) =>
    field.matches(FIELD),
  );
  const { selector, label } = locator;
  const having = (name: "name" | "id" | "placeholder") =>
    fields.filter((field) => locator[name] && tidy(field.getAttribute(name)) === locator[name]);
  const matches = [
    selector ? all(selector, scope).map(fieldAt) : [],
    having("name"),
    having("id"),
    fields.filter((field) => namesOf(field).includes(fold(label))),
    having("placeholder"),
  ].find((attempt) => attempt[0]);
  return matches?.find(isVisible) ?? matches?.[0];
}

function controlIsTheField({ commit, fields }: Drive): boolean {
  return (commit === "enter" || commit === "change") && !fields?.[1];
}

/** The part of the page that holds the action's fields. */
export function scopeOf(drive: Drive, control: HTMLElement): HTMLElement {
  if (control.matches("form") || controlIsTheField(drive)) return control;
  const counts = lineage(control).map(
    (scope) => (drive.fields ?? []).filter((locator) => findField(scope, locator)).length,
  );
  return lineage(control)[counts.indexOf(Math.max(...counts))] ?? control;
}

export function fieldFor(
  drive: Drive,
  control: HTMLElement,
  locator: FieldLocator,
): HTMLElement | undefined {
  return controlIsTheField(drive) ? fieldAt(control) : findField(scopeOf(drive, control), locator);
}

/** Letters and digits only, because an input mask may add its own punctuation. */
function essence(value: Value): string {
  return fold(String(value)).replace(/[ -/:-@[-`{-~]/g, "");
}

function shows(shown: Value, given: Value): boolean {
  // A date picker spells an ISO date in its own way. With a time, both are read as local.
  return (
    essence(shown).includes(essence(given)) ||
    Date.parse(`${shown}`) === Date.parse(`${given}T00:00`)
  );
}

/** Writes the given parameters, and adds the way back to `undos`. False if no field changed. */
export async function fill(
  drive: Drive,
  control: HTMLElement,
  input: Input,
  undos: Undo[] = [],
): Promise<boolean> {
  const typing = drive.commit === "enter";
  let changed = false;
  for (const locator of drive.fields ?? []) {
    const { param } = locator;
    if (!Object.keys(input).includes(param)) continue;
    const given = input[param];
    const value = typeof given === "boolean" ? given : String(given);
    // An earlier field may decide whether this one is rendered.
    const field =
      (await until(() => fieldFor(drive, control, locator), RENDER_MS)) ??
      refuse("not_found", `The field ${param} is missing.`);

    const { read, write, isText } = widgetFor(field);
    const previous = read();
    if (previous === value) continue;
    if (!isEnabled(field) || (isText && field.matches("[type=hidden],[readonly]")))
      refuse("blocked", `The field ${param} is disabled.`);
    // The browser applies these limits to typed text only. Both are -1 where there is none.
    const { minLength, maxLength } = field as HTMLInputElement;
    const { length } = String(value);
    if (length && (length < minLength || (maxLength >= 0 && length > maxLength)))
      refuse("invalid", `The field ${param} is too short or too long.`);

    changed = true;
    undos.unshift(async () => field.isConnected && read() !== previous && write(previous, typing));
    await write(value, typing);
    await pause();
    if (
      isText &&
      // An input for a list's entries may take its text at once.
      !locator.enter &&
      drive.commit !== "change" &&
      !(await until(() => shows(read(), value), 200))
    )
      refuse("invalid", `The page rejected ${param}.`);
    if (locator.enter) pressKey(field, "Enter");
  }
  return changed;
}

/** What a user would press last. A form without a submit button has none. */
export function finalControl(
  { commit, submit }: Drive,
  control: HTMLElement,
): HTMLElement | undefined {
  if (commit !== "submit") return commit === "click" ? control : fieldAt(control);
  if (submit) {
    const buttons = lineage(control).map((scope) => all(submit, scope).find(isVisible));
    return buttons.find(Boolean) ?? refuse("not_found", "The submit button is missing.");
  }
  const buttons = membersOf(control).filter(isVisible);
  const first = (selector: string) => buttons.find((button) => button.matches(selector));
  return first("[type=submit]") ?? first("button:not([type])");
}

/** Refuses what the browser or a disabled button would stop a user from submitting. */
export async function checkSubmittable(drive: Drive, control: HTMLElement): Promise<void> {
  for (const member of control.matches("form:not([novalidate])") ? membersOf(control) : []) {
    const { name, validationMessage } = member as HTMLInputElement;
    if (member.matches(":invalid")) refuse("invalid", `${name}: ${validationMessage}`);
  }
  if (!(await until(() => isEnabled(finalControl(drive, control) ?? control), RENDER_MS)))
    refuse("invalid", "The submit button stays disabled.");
}

/** Takes the last step of an action that filling the field does not commit. */
export function commit(drive: Drive, control: HTMLElement): void {
  const last = finalControl(drive, control);
  if (!last) {
    (control as HTMLFormElement).requestSubmit();
  } else if (drive.commit !== "enter") {
    press(last);
  } else if (pressKey(last, "Enter")) {
    emit(last, "change");
    (last as HTMLInputElement).form?.requestSubmit();
  }
}
