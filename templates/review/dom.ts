// The only way in which the page makes elements. A string always becomes a text node.

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | ((event: Event) => void) | undefined>;

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child ? [child] : []));
}

/** An attribute whose value is a function listens for the event of that name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  const content = document.createDocumentFragment();
  for (const node of nodes(children)) content.append(node);
  element.replaceChildren(content);
}

const drawnFrom = new WeakMap<Element, string>();

/** Fills the element only if `data` has changed, which keeps focus, selection and open parts. */
export function fillIfChanged(element: Element, data: unknown, draw: () => Child): void {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, draw());
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function fieldOf(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

/** The key that stands for a button. `aria-keyshortcuts` tells screen readers. */
export function keyHint(key: string): HTMLElement {
  return h("kbd", { "aria-hidden": "true" }, key);
}

/** Sets the parts in backticks as code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export const number = new Intl.NumberFormat("en").format;

export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** A bar of coloured parts, for the eye only: the numbers stand beside it. */
export function bar(parts: [tone: string, size: number][], whole: number): HTMLElement {
  const pieces = parts.filter(([, size]) => size > 0).map(([tone, size]) => {
    const piece = h("i", tone);
    piece.style.width = `${(100 * size) / whole}%`;
    return piece;
  });
  return h("span", { class: "bar", "aria-hidden": "true" }, pieces);
}

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5";
const ICONS = {
  ring: RING,
  tick: `${RING}M5.3 8.2l1.9 1.9 3.6-4`,
  cross: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  dash: `${RING}M5.3 8h5.4`,
  shield: "M8 1.5l5.5 2v4.2c0 3.2-2.2 5.5-5.5 6.8-3.3-1.3-5.5-3.6-5.5-6.8V3.5zM5.6 8l1.7 1.7 3.1-3.4",
  lock: "M3.5 7h9v7h-9zM5.3 7V4.7a2.7 2.7 0 0 1 5.4 0V7",
  alert: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.6v.1",
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}
