/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

export const NOTICE = "[role=alert],[role=status],[aria-live=polite],[aria-live=assertive]";
export const MARKER = "data-mcp-";
export const EVERY_CHANGE = {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
};

/** What every browser with WebMCP has, and older typings of the DOM lack. */
type Recent = {
  ariaLabelledByElements?: HTMLElement[];
  checkVisibility(options: object): boolean;
};

let shadows: ShadowRoot[] | undefined;

function findShadows(root: ParentNode): void {
  root.querySelectorAll("*").forEach(({ shadowRoot }) => {
    if (!shadowRoot) return;
    shadows?.push(shadowRoot);
    findShadows(shadowRoot);
  });
}

/** The open shadow roots. Looking for them visits every element, so it is done once per turn. */
export function shadowRoots(): ShadowRoot[] {
  if (!shadows) {
    shadows = [];
    findShadows(document);
    queueMicrotask(() => (shadows = undefined));
  }
  return shadows;
}

/** The element itself and then its ancestors, nearest first, through shadow roots. */
export function lineage(node: Node | null | undefined): HTMLElement[] {
  const elements = [];
  for (; node; node = node.parentNode ?? (node as ShadowRoot).host)
    if (node instanceof Element) elements.push(node as HTMLElement);
  return elements;
}

export function holds(outer: HTMLElement, inner: Node): boolean {
  return lineage(inner).includes(outer);
}

/** The matches below `scope`, with those in open shadow roots. */
export function all(selector: string, scope = document.documentElement): HTMLElement[] {
  const roots = [scope, ...shadowRoots().filter((root) => holds(scope, root))];
  const matches = roots.map((root) => Array.from(root.querySelectorAll<HTMLElement>(selector)));
  return ([] as HTMLElement[]).concat(...matches);
}

export function unique<T>(items: T[]): T[] {
  return Array.from(new Set(items));
}

export function tidy(text: string | null | undefined): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/** For comparing texts as a reader would, without the marks that follow a label. */
export function fold(text: string | null | undefined): string {
  return tidy(text)
    .normalize()
    .toLowerCase()
    .replace(/[ *:]+$/, "");
}

export function textOf(element: HTMLElement): string {
  return tidy(element.innerText);
}

/** The text that is directly in `element`, and not in its children. */
export function ownText(element: HTMLElement): string {
  return tidy(
    Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : "")).join(""),
  );
}

function labelsOf(element: HTMLElement): HTMLElement[] {
  const labels: HTMLElement[] = Array.from((element as HTMLInputElement).labels ?? []);
  return labels.concat((element as unknown as Recent).ariaLabelledByElements ?? []);
}

/** All that a control is called, folded. */
export function namesOf(element: HTMLElement): string[] {
  const content = element.textContent ?? "";
  const names = [
    element.getAttribute("aria-label"),
    element.getAttribute("title"),
    // A label that wraps its field also holds that field's text.
    ...labelsOf(element).map((label) =>
      label.textContent?.replace(holds(label, element) ? content : "", ""),
    ),
    element.matches("select,textarea") ? "" : content,
    element.matches("input:is([type=submit],[type=button])") ? element.getAttribute("value") : "",
  ];
  return names.map(fold).filter(Boolean);
}

/** What an element shows, or for an icon what it is called. */
export function captionOf(element: HTMLElement): string {
  return textOf(element) || (namesOf(element)[0] ?? "");
}

export function isVisible(element: HTMLElement): boolean {
  return (element as unknown as Recent).checkVisibility({ visibilityProperty: true });
}

export function isEnabled(element: HTMLElement): boolean {
  return !element.matches(":disabled") && !element.closest("[inert],[aria-disabled=true]");
}

export function isUsable(element: HTMLElement): boolean {
  if (element.matches("form")) return membersOf(element).some(isUsable);
  // A styled checkbox is hidden, and the user presses its label.
  const faces = element.matches("input") ? labelsOf(element) : [];
  return [element, ...faces].some(isVisible) && isEnabled(element);
}

/** The controls in `scope`, with those that join a form from outside by `form="id"`. */
export function membersOf(scope: HTMLElement): HTMLElement[] {
  const joined = all("[form]").filter((control) => (control as HTMLInputElement).form === scope);
  return all("input,textarea,select,button", scope).concat(joined);
}

export function isBehindModal(element: HTMLElement): boolean {
  const modals = all("dialog:modal,[aria-modal=true]:not([inert],[aria-hidden=true])").filter(
    isVisible,
  );
  if (modals[0] && !modals.some((modal) => holds(modal, element))) return true;
  return !!element.closest("[aria-hidden=true]");
}

/** What the page is announcing: errors, toasts and status lines. */
export function notices(selector = NOTICE, scope?: HTMLElement): string[] {
  return unique(all(selector, scope).filter(isVisible).map(textOf).filter(Boolean));
}

export function pause(milliseconds = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The first truthy result of `probe`, or its last result once the time is up. */
export async function until<T>(probe: () => T, milliseconds: number): Promise<T> {
  const deadline = performance.now() + milliseconds;
  for (;;) {
    const result = probe();
    if (result || performance.now() > deadline) return result;
    await pause(20);
  }
}

/** False if the page prevented the event's default action. */
export function emit(
  element: Element,
  type: string,
  Kind: new (type: string, init: object) => Event = Event,
  init?: object,
): boolean {
  return element.dispatchEvent(
    new Kind(type, { bubbles: true, cancelable: true, composed: true, ...init }),
  );
}

/** Sends all the events of a mouse click, because menus and selects open on the earlier ones. */
export function press(element: HTMLElement): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const init = {
    clientX: x + width / 2,
    clientY: y + height / 2,
    detail: 1,
    pointerType: "mouse",
    isPrimary: true,
  };
  const send = (type: string) => emit(element, type, PointerEvent, init);
  send("pointermove");
  const wantsMouseEvents = send("pointerdown");
  if (wantsMouseEvents && send("mousedown")) element.focus();
  send("pointerup");
  if (wantsMouseEvents) send("mouseup");
  send("click");
}

/** False if the page prevented the key's default action. */
export function pressKey(element: Element, key: "Enter" | "Escape"): boolean {
  const keyCode = key === "Enter" ? 13 : 27;
  const send = (type: string) =>
    emit(element, type, KeyboardEvent, { key, code: key, keyCode, which: keyCode });
  const proceeds = send("keydown") && key === "Enter" && send("keypress");
  send("keyup");
  return proceeds;
}
