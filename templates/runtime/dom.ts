/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

export const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
export const NOTICE = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]";
export const EVERY_CHANGE = {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
};

export function all(selector: string, root: ParentNode = document): HTMLElement[] {
  return Array.from(root.querySelectorAll<HTMLElement>(selector));
}

/** The element itself and then its ancestors, nearest first. */
export function lineage(element: HTMLElement | null): HTMLElement[] {
  return element ? [element, ...lineage(element.parentElement)] : [];
}

export function tidy(text: string | null | undefined): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/** For comparing texts as a reader would. */
export function fold(text: string | null | undefined): string {
  return tidy(text).normalize().toLowerCase();
}

export function textOf(element: HTMLElement): string {
  return tidy(element.innerText);
}

/** The text that is directly in `element`, and not in its children. */
export function ownText(element: HTMLElement): string {
  const texts = Array.from(element.childNodes).filter((node) => node instanceof Text);
  return tidy(texts.map((node) => node.textContent).join(""));
}

function labelsOf(element: HTMLElement): HTMLElement[] {
  const ids = tidy(element.getAttribute("aria-labelledby")).split(" ");
  const referenced = ids.map((id) => document.getElementById(id));
  const labels = [...Array.from((element as HTMLInputElement).labels ?? []), ...referenced];
  return labels.filter((label): label is HTMLElement => label !== null);
}

/** All that a control is called, folded, and without the marks that follow a label. */
export function namesOf(element: HTMLElement): string[] {
  const names = [element.getAttribute("aria-label"), element.title];
  for (const label of labelsOf(element)) {
    // A label that wraps its field also holds that field's text.
    names.push(label.textContent, (label.textContent ?? "").replace(element.textContent ?? "", ""));
  }
  if (element.matches("input[type=submit], input[type=button]"))
    names.push(element.getAttribute("value"));
  if (!element.matches("select, textarea")) names.push(element.textContent);
  return names.map(bareName).filter(Boolean);
}

export function bareName(text: string | null): string {
  return fold(text).replace(/[\s*:]+$/, "");
}

export function isVisible(element: HTMLElement): boolean {
  return element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
}

export function isEnabled(element: HTMLElement): boolean {
  return !element.matches(":disabled") && !element.closest("[inert], [aria-disabled=true]");
}

export function isUsable(element: HTMLElement): boolean {
  if (element instanceof HTMLFormElement) return membersOf(element).some(isUsable);
  // A styled checkbox is hidden, and the user presses its label.
  const shown =
    isVisible(element) || (element.matches("input") && labelsOf(element).some(isVisible));
  return shown && isEnabled(element);
}

/** A form's controls, with those that join it from outside by `form="id"`. */
export function membersOf(form: HTMLFormElement): HTMLElement[] {
  // Not `form.elements`, which a field of that name would shadow.
  const controls = all("input, textarea, select, button");
  return controls.filter((control) => (control as HTMLInputElement).form === form);
}

export function isBehindModal(element: HTMLElement): boolean {
  const modals = all("dialog:modal, [aria-modal=true]:not([inert], [aria-hidden=true])").filter(
    isVisible,
  );
  if (modals.length > 0 && !modals.some((modal) => modal.contains(element))) return true;
  return element.closest("[aria-hidden=true]") !== null;
}

/** What the page is announcing: errors, toasts and status lines. */
export function notices(root: ParentNode = document, selector = NOTICE): string[] {
  const texts = all(selector, root).filter(isVisible).map(textOf).filter(Boolean);
  return Array.from(new Set(texts));
}

export function pause(milliseconds = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The first truthy result of `probe`, or its last result once the time is up. */
export async function until<T>(probe: () => T, milliseconds: number): Promise<T> {
  const deadline = performance.now() + milliseconds;
  for (;;) {
    const result = probe();
    if (result || performance.now() >= deadline) return result;
    await pause(20);
  }
}

/** Sends all the events of a mouse click, because menus and selects open on the earlier ones. */
export function press(element: HTMLElement): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const mouse = {
    bubbles: true,
    cancelable: true,
    clientX: x + width / 2,
    clientY: y + height / 2,
  };
  const pointer = { ...mouse, pointerType: "mouse", isPrimary: true };
  element.dispatchEvent(new PointerEvent("pointermove", pointer));
  const wantsMouseEvents = element.dispatchEvent(new PointerEvent("pointerdown", pointer));
  if (wantsMouseEvents && element.dispatchEvent(new MouseEvent("mousedown", mouse)))
    element.focus();
  element.dispatchEvent(new PointerEvent("pointerup", pointer));
  if (wantsMouseEvents) element.dispatchEvent(new MouseEvent("mouseup", mouse));
  element.dispatchEvent(new MouseEvent("click", { ...mouse, detail: 1 }));
}

/** False if the page prevented the key's default action. */
export function pressKey(element: Element, key: "Enter" | "Escape"): boolean {
  const keyCode = key === "Enter" ? 13 : 27;
  const init = { key, code: key, keyCode, which: keyCode, bubbles: true, cancelable: true };
  const send = (type: string) => element.dispatchEvent(new KeyboardEvent(type, init));
  const proceeds = send("keydown") && (key === "Escape" || send("keypress"));
  send("keyup");
  return proceeds;
}

export function emit(element: HTMLElement, type: "input" | "change"): void {
  element.dispatchEvent(new Event(type, { bubbles: true }));
}
