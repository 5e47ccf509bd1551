// What a page offers, for a crawl that has no markers to go by.

import { all, fold, isBehindModal, isUsable, isVisible, namesOf } from "../runtime/dom.js";
import { press, pressKey, tidy, until } from "../runtime/dom.js";
import { FIELD } from "../runtime/fields.js";
import { isAvailable, TRANSITION_MS } from "../runtime/reach.js";
import type { Drive } from "../runtime/types.js";

const BUTTON =
  "button, [role=button], [role^=menuitem], [role=tab], [onclick], a:is(:not([href]), [href='#'])," +
  "input:is([type=submit], [type=button])";
const OPENER = "[aria-haspopup]:not([aria-haspopup=false], [role=combobox]), summary";
/** Scripts turn such links into writes, or they fetch a file. */
const ACTS = "[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [download]";
const POPUP = "dialog[open], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";
const ROW = "tbody tr, [role=row], [role=link], li, article, [class*=card i]";
const MAX_CONTROLS = 400;
const MAX_NAME = 80;

function namesFor(element: HTMLElement): string[] {
  return namesOf(element).map((name) => name.slice(0, MAX_NAME));
}

/** Everything that analysis may know a field by. */
function keysOf(field: HTMLElement): string[] {
  const attributes = ["name", "id", "placeholder"].map((key) => fold(field.getAttribute(key)));
  return [...namesFor(field), ...attributes].filter(Boolean);
}

/** Style sheets often hide a row's controls until the pointer is over the row. */
function isOffered(element: HTMLElement): boolean {
  if (isBehindModal(element)) return false;
  const parent = element.parentElement;
  const showsOnHover = parent?.closest("tr, li") && isVisible(parent) && !element.hidden;
  return isUsable(element) || (!!showsOnHover && !element.matches("input, :disabled"));
}

function describe(element: HTMLElement) {
  if (element.matches("form")) {
    const submitters = all("[type=submit], button:not([type])", element);
    const fields = all(FIELD, element).filter((field) => !field.matches("[type=hidden]"));
    const names = ([] as string[]).concat(...submitters.map(namesFor));
    return { kind: "form", names, fields: fields.map(keysOf) };
  }
  const isField = element.matches(FIELD) && !element.matches(BUTTON);
  return {
    kind: isField ? "field" : element.matches("a[href]:not([href='#'])") ? "link" : "button",
    names: namesFor(element),
    fields: element.matches(FIELD) ? [keysOf(element)] : [],
    opens: element.matches(OPENER),
    inForm: !!element.closest("form"),
  };
}

/** `drives` are those, by tool, whose selectors may be in the page already. */
export function scan(drives: Record<string, Drive>) {
  const offered = all(`form, ${FIELD}, ${BUTTON}, ${OPENER}, a[href]`).filter(isOffered);
  const distinct = new Set(offered.map((element) => JSON.stringify(describe(element))));
  return {
    controls: Array.from(distinct, (text) => JSON.parse(text) as unknown).slice(0, MAX_CONTROLS),
    available: Object.entries(drives)
      .filter(([, drive]) => isAvailable(drive))
      .map(([id]) => id),
    links: all("a[href]").map((link) => ({
      url: (link as HTMLAnchorElement).href,
      text: tidy(namesFor(link).join(" ")),
      acts: link.matches(ACTS),
    })),
  };
}

function openers(captions: string[]): HTMLElement[] {
  const isNamed = (element: HTMLElement) =>
    namesOf(element).some((name) => captions.includes(name));
  return all(`${BUTTON}, ${OPENER}`).filter(
    (element) =>
      isOffered(element) &&
      !(element.closest("form") && element.matches("[type=submit], button:not([type])")) &&
      (element.matches(OPENER) || isNamed(element)),
  );
}

/** The names of what opens a menu or a dialog, with one for all the rows of a list. */
export function openerNames(captions: string[]): string[] {
  const kinds = new Map<string, string>();
  for (const element of openers(captions)) {
    const name = namesOf(element)[0] ?? "";
    const kind = element.closest("tr, li") ? `${element.className} ${name.split(" ")[0]}` : name;
    if (!kinds.has(kind)) kinds.set(kind, name);
  }
  return Array.from(kinds.values());
}

const popups = () => all(POPUP).filter(isVisible);
let popupsAtRest: HTMLElement[] = [];

export async function pressOpener(captions: string[], name: string): Promise<void> {
  const find = () => openers(captions).find((element) => (namesOf(element)[0] ?? "") === name);
  const opener = await until(find, TRANSITION_MS);
  popupsAtRest = popups();
  if (!opener) return;
  press(opener);
  await until(() => popups().length > popupsAtRest.length, TRANSITION_MS);
}

/** False if something stays open that may hide the page. */
export function dismiss(): Promise<boolean> {
  const open = () => popups().filter((popup) => !popupsAtRest.includes(popup));
  pressKey(document.activeElement ?? document.body, "Escape");
  for (const dialog of open()) (dialog as Partial<HTMLDialogElement>).close?.();
  return until(() => open().length === 0, TRANSITION_MS);
}

/** Presses the first row that acts as a link without being one. False if there is none. */
export function pressRow(): boolean {
  const row = all(ROW).find(
    (element) =>
      isVisible(element) &&
      getComputedStyle(element).cursor === "pointer" &&
      !element.closest("a, button, nav, header, form"),
  );
  if (row) press(row);
  return !!row;
}
