import {
  all,
  fold,
  isEnabled,
  isUsable,
  isVisible,
  lineage,
  namesOf,
  ownText,
} from "../runtime/dom.js";
import { press, pressKey, until } from "../runtime/dom.js";

const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
const BUTTON = "button, [role=button], [role=menuitem], input[type=submit]";
const MENU_TRIGGER = "[aria-haspopup=menu], [aria-haspopup=true]";
const REMOVES = /\b(delete|remove|destroy|trash)\b/;
const CONFIRMS = /^(delete|remove|confirm|yes|ok|continue)\b/;
const OPEN_MS = 800;

function removes(button: HTMLElement): boolean {
  const names = namesOf(button);
  // A button with only an icon says what it does in its class, or its icon's.
  const classes = [button, ...all("*", button)].map(
    (element) => element.getAttribute("class") ?? "",
  );
  return (names.length > 0 ? names : classes).some((name) => REMOVES.test(name));
}

/** Delete buttons, and menus that may hold one. Some show only under the pointer. */
function removers(root?: HTMLElement): HTMLElement[] {
  return all(BUTTON, root).filter(
    (button) =>
      isEnabled(button) &&
      !button.closest(DIALOG) &&
      (removes(button) || button.matches(MENU_TRIGGER)),
  );
}

export function countRemovers(): number {
  return removers().length;
}

/** The smallest part of the page that holds both the token and a way to remove something. */
function entryWith(token: string): HTMLElement | undefined {
  const holders = all("body *").filter(
    (element) => isVisible(element) && fold(ownText(element)).includes(token),
  );
  const entries = holders.map((holder) =>
    lineage(holder).find((element) => removers(element).length > 0),
  );
  const size = (element?: HTMLElement) =>
    element?.querySelectorAll("*").length ?? Number.MAX_SAFE_INTEGER;
  return entries.sort((a, b) => size(a) - size(b))[0];
}

async function deleteButtonOf(entry: HTMLElement): Promise<HTMLElement | undefined> {
  const [direct, menus] = [
    removers(entry).filter(removes),
    removers(entry).filter((button) => !removes(button)),
  ];
  if (direct.length > 0) return direct.length === 1 ? direct[0] : undefined;
  const menu = menus.length === 1 ? menus[0] : undefined;
  if (!menu) return undefined;

  const before = all(BUTTON).filter(isUsable);
  press(menu);
  const item = await until(
    () => all(BUTTON).find((each) => isUsable(each) && !before.includes(each) && removes(each)),
    OPEN_MS,
  );
  if (!item) pressKey(document.activeElement ?? menu, "Escape");
  return item;
}

/**
 * Deletes the entry that shows `token` by its own control, and confirms. `removersBefore` is
 * countRemovers from before the entry was made. False if the entry has no such control.
 */
export async function removeEntry(token: string, removersBefore: number): Promise<boolean> {
  const entry = entryWith(token);
  // Unless the entry brought a control with it, the nearest one deletes whatever contains it. A
  // full page of a table is the exception: there the new row pushes another out.
  if (!entry || (countRemovers() <= removersBefore && !entry.matches("tr"))) return false;
  const button = await deleteButtonOf(entry);
  if (!button) return false;

  const dialogsBefore = all(DIALOG).filter(isVisible);
  press(button);
  const newDialog = () =>
    all(DIALOG).find((dialog) => isVisible(dialog) && !dialogsBefore.includes(dialog));
  await until(() => newDialog() ?? !entry.isConnected, OPEN_MS);
  const dialog = newDialog();
  const confirm =
    dialog && all(BUTTON, dialog).find((each) => namesOf(each).some((name) => CONFIRMS.test(name)));
  if (confirm) press(confirm);
  return true;
}
