// Proposes other drives for an action, from what the page shows. None is trusted until rehearsed.

import { all, holds, isBehindModal, isUsable, isVisible, lineage } from "../../runtime/dom.js";
import { namesOf } from "../../runtime/dom.js";
import { FIELD, fieldFor, findField } from "../../runtime/fields.js";
import { readyAt } from "../../runtime/reach.js";
import type { Drive, FieldLocator } from "../../runtime/types.js";
import { anchorFor, flat, type Anchor } from "./anchors.js";
import { BUTTON, objectionTo, ownName, wordsOf, type Brief } from "./guard.js";

const DISCLOSES =
  "details:not([open])>summary,[aria-expanded=false],[role=tab]:not([aria-selected=true])," +
  "[aria-haspopup]:not([aria-haspopup=false]),[popovertarget],[commandfor]," +
  "[data-bs-toggle],[data-toggle]";
const OPENING = /^(new|add|create|edit|show|open|more|write|compose|options|menu|filters?|\+)( |$)/;
const SENDS = "form [type=submit],form button:not([type]),[form]";
const ROW = "tr,li,article,[role=row],[role=listitem]";

function stepsOf(drive: Drive): number {
  return drive.open?.length ?? 0;
}

function namesBySteps(drive: Drive): string[][] {
  return Array.from({ length: stepsOf(drive) + 1 }, (_, step) => drive.names?.[step] ?? []);
}

function withNames(drive: Drive, names: string[][]): Drive {
  const result: Drive = { ...drive, names };
  if (names.every((each) => each.length === 0)) delete result.names;
  return result;
}

function withControl(drive: Drive, anchor: Anchor | undefined, more?: Partial<Drive>): Drive[] {
  if (!anchor) return [];
  const names = [...namesBySteps(drive).slice(0, -1), anchor.names];
  return [withNames({ ...drive, control: anchor.selector, ...more }, names)];
}

/** The drive with `removed` of its opening steps, from `step` on, replaced by `added`. */
export function withOpeners(drive: Drive, step: number, removed: number, added: Anchor[]): Drive {
  const open = [...(drive.open ?? [])];
  const names = namesBySteps(drive);
  open.splice(step, removed, ...added.map((anchor) => anchor.selector));
  names.splice(step, removed, ...added.map((anchor) => anchor.names));
  const result = { ...drive, open };
  const moved = (at: number) => (at >= step + removed ? at + added.length - removed : at);
  if (drive.row && !drive.read) result.rowStep = moved(drive.rowStep ?? 0);
  if (drive.doubleClick !== undefined) result.doubleClick = moved(drive.doubleClick);
  return withNames(result, names);
}

function within(scope: HTMLElement | undefined, selector: string, brief: Brief): HTMLElement[] {
  return all(selector, scope).filter(
    (element) => isUsable(element) && !isBehindModal(element) && !objectionTo(element, brief),
  );
}

/** Controls that show more of the page, the likeliest to show this step first. */
export function openers(drive: Drive, step: number, brief: Brief): Anchor[] {
  const hidden = all(drive.open?.[step] ?? drive.read ?? drive.control);
  const likelihood = (element: HTMLElement) => {
    const target = element.getAttribute("aria-controls") ?? element.getAttribute("popovertarget");
    const revealed = element.matches("summary")
      ? element.parentElement
      : document.getElementById(target ?? "");
    if (revealed && hidden.some((mark) => holds(revealed, mark))) return 4;
    const said = wordsOf(namesOf(element).join(" "));
    const isRelated = said.some((word) => brief.words.includes(word));
    return Number(isRelated) + Number(element.matches(DISCLOSES));
  };
  const opens = (element: HTMLElement) =>
    element.matches(DISCLOSES) ||
    (!element.matches(`${SENDS},a[href]:not([href='#'])`) &&
      namesOf(element).some((name) => OPENING.test(name)));
  const found = within(undefined, `${BUTTON},${DISCLOSES}`, brief)
    .filter((element) => opens(element) && !element.matches(FIELD))
    .sort((a, b) => likelihood(b) - likelihood(a));
  return flat(found.map((element) => anchorFor([element], namesOf(element).slice(0, 1)) ?? []));
}

function essence(text: string | null | undefined): string {
  return wordsOf(text ?? "").join("");
}

/** The one field in `scope` that the page calls much as the locator does. */
function similarField(scope: HTMLElement, locator: FieldLocator, taken: HTMLElement[]) {
  const { param, name, id, label, placeholder } = locator;
  const wanted = [param, name, id, label, placeholder].map(essence).filter((text) => text[2]);
  const similar = all(FIELD, scope).filter((field) => {
    if (!isUsable(field) || taken.includes(field)) return false;
    const own = ["name", "id", "placeholder"].map((key) => field.getAttribute(key));
    const called = [...own, ...namesOf(field)].map(essence);
    return called.some((text) => wanted.some((part) => text.includes(part)));
  });
  return similar.length === 1 ? similar[0] : undefined;
}

function locate(scope: HTMLElement, locator: FieldLocator): HTMLElement | undefined {
  return findField(scope, locator) ?? similarField(scope, locator, []);
}

function byOwnName(drive: Drive, brief: Brief): Drive[] {
  const shown = all(BUTTON)
    .filter((button) => ownName(button, brief) && !objectionTo(button, brief))
    .filter((button) => drive.row || (isVisible(button) && !isBehindModal(button)));
  const name = shown[0] && ownName(shown[0], brief);
  // Of several buttons with one name, nothing says which was the action's.
  if (!name || (shown.length > 1 && !drive.row)) return [];
  return withControl(drive, anchorFor(shown, [name]));
}

function byFields(drive: Drive, brief: Brief): Drive[] {
  const [first] = drive.fields ?? [];
  if (!first) return [];
  if (drive.commit !== "submit") {
    const field = locate(document.documentElement, first);
    return field && isUsable(field) ? withControl(drive, anchorFor([field])) : [];
  }
  const forms = within(undefined, "form", brief).filter((form) =>
    drive.fields?.every((locator) => locate(form, locator)),
  );
  return forms.length > 1 && !drive.row ? [] : withControl(drive, anchorFor(forms));
}

/** Other names for the control, for when its selector matches none or too many. */
export function anchors(drive: Drive, brief: Brief): Drive[] {
  if (drive.read) return [];
  const matches = readyAt(drive, stepsOf(drive));
  if (matches.length < 2 || drive.row) {
    const isButton = drive.commit === "click" || (drive.commit === "submit" && !drive.fields?.[0]);
    return isButton ? byOwnName(drive, brief) : byFields(drive, brief);
  }
  const own = matches.filter((element) => ownName(element, brief));
  const name = own[0] && ownName(own[0], brief);
  // The same button in each row of a list needs a key, which is another contract.
  if (!name || (own.length > 1 && own.some((element) => element.closest(ROW)))) return [];
  const anchor = { selector: drive.control, names: [name] };
  return withControl(drive, anchor, own.length > 1 ? { either: true } : {});
}

/** The nearest part of the page around `control` that holds something of this kind. */
function surroundings(control: HTMLElement, selector: string): HTMLElement {
  const near = lineage(control).slice(0, 4);
  return control.closest("form") ?? near.find((scope) => all(selector, scope)[0]) ?? control;
}

/** The drive with another locator for each field that it misses and the page has. */
export function relocated(drive: Drive, control: HTMLElement): Drive {
  const locators = drive.fields ?? [];
  const found = locators.map((locator) => fieldFor(drive, control, locator));
  const taken = flat(found.map((field) => field ?? []));
  const scope = surroundings(control, FIELD);
  const shown = all(FIELD, scope).filter(isUsable);
  const only = locators.length === 1 && shown.length === 1 ? shown[0] : undefined;
  const fields = locators.map((locator, index) => {
    const field = found[index] ? undefined : similarField(scope, locator, taken) ?? only;
    if (!field) return locator;
    taken.push(field);
    const { name, id, placeholder } = field as HTMLInputElement;
    const [label] = namesOf(field);
    const way = name ? { name } : label ? { label } : placeholder ? { placeholder } : id && { id };
    return way ? { param: locator.param, ...way, ...(locator.enter && { enter: true }) } : locator;
  });
  return drive.fields ? { ...drive, fields } : drive;
}

/** Other ways to take the last step. */
export function commits(drive: Drive, control: HTMLElement, brief: Brief): Drive[] {
  if (drive.commit === "click") {
    const inner = control.matches(BUTTON) ? [] : within(control, BUTTON, brief);
    const selector = `:is(${drive.control}) ${inner[0]?.localName}`;
    return inner.length === 1 ? withControl(drive, { selector, names: [] }) : [];
  }
  const buttons = within(surroundings(control, BUTTON), BUTTON, brief);
  const own = buttons.filter((button) => ownName(button, brief));
  const likely = own[0] ? own : buttons;
  const button = likely.length === 1 ? likely : [];
  const [only, second] = drive.fields ?? [];
  if (drive.commit !== "submit") {
    const other: Drive = { ...drive, commit: drive.commit === "enter" ? "change" : "enter" };
    const pressed = anchorFor(button, flat(button.map(namesOf)).slice(0, 1));
    return [other, ...(drive.row ? [] : withControl(drive, pressed, { commit: "click" }))];
  }
  const submit = anchorFor(button)?.selector;
  const field = only && !second && !drive.row ? fieldFor(drive, control, only) : undefined;
  return [
    ...(submit ? [{ ...drive, submit }] : []),
    ...withControl(drive, field && anchorFor([field]), { commit: "enter" }),
  ];
}
