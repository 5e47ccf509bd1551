// Names elements that carry no marker.

import { all, lineage, MARKER, namesOf, unique } from "../../runtime/dom.js";

/** Selectors and names, as a step of a drive has them. */
export interface Anchor {
  selector: string;
  names: string[];
}

const NAMING = ["data-testid", "data-test", "data-cy", "name", "aria-controls", "role", "type"];
const STATEFUL = /^(ng-|is-|has-|router-link)|active|selected|open|focus|disabled|hidden|valid/;

export function flat<T>(lists: (T | T[])[]): T[] {
  return ([] as T[]).concat(...lists);
}

/** Not made up by a bundler or a framework, which would make up another next time. */
function isStable(word: string): boolean {
  return /^[a-z][a-z_-]*$/i.test(word) && !/^(css|sc|jsx|svelte|radix|headlessui)-/.test(word);
}

function attribute(name: string, value: string): string {
  return `[${name}="${value.replace(/["\\]/g, "\\$&")}"]`;
}

/** What an element says of itself. Never its position, which a new neighbour would inherit. */
function describe(element: HTMLElement): string {
  const tag = CSS.escape(element.localName);
  const id = element.getAttribute("id") ?? "";
  if (isStable(id)) return `${tag}#${id}`;
  const markers = element.getAttributeNames().filter((name) => name.startsWith(MARKER));
  const naming = NAMING.filter((name) => isStable(element.getAttribute(name) ?? ""));
  const classes = Array.from(element.classList).filter(
    (name) => isStable(name) && !STATEFUL.test(name),
  );
  return [
    tag,
    ...classes.slice(0, 2).map((name) => `.${name}`),
    ...markers.slice(0, 1).map((name) => `[${name}]`),
    ...naming.map((name) => attribute(name, element.getAttribute(name) ?? "")),
  ].join("");
}

export function matchesOf({ selector, names }: Anchor): HTMLElement[] {
  return all(selector).filter(
    (element) => names.length === 0 || namesOf(element).some((name) => names.includes(name)),
  );
}

/** A form is known by its fields, which also tells it from one that asks for a password. */
function describeForm(form: HTMLElement): string {
  const names = all("[name]:not([type=hidden])", form).map((field) => field.getAttribute("name"));
  const held = unique(names).map((name) => `:has(${attribute("name", name ?? "")})`);
  return `${describe(form)}${held.slice(0, 3).join("")}:not(:has([type=password]))`;
}

/** An anchor that matches the first of `wanted` and nothing outside them, if there is one. */
export function anchorFor(wanted: HTMLElement[], names: string[] = []): Anchor | undefined {
  const [element, ...around] = lineage(wanted[0]).filter((each) => !each.matches("html"));
  if (!element) return undefined;
  const own = element.matches("form") ? describeForm(element) : describe(element);
  const within = around.filter((outer) => outer.getRootNode() === element.getRootNode());
  const scopes = within.map(describe);
  // A landmark comes first even where none is needed, as the page may show more another time.
  const landmark = own.includes("#") ? undefined : scopes.find((scope) => /[#.[]/.test(scope));
  const selectors = [
    ...(landmark ? [`${landmark} ${own}`] : []),
    own,
    ...scopes.map((scope) => `${scope} ${own}`),
  ];
  return selectors
    .map((selector) => ({ selector, names }))
    .find((anchor) => {
      const matches = matchesOf(anchor);
      return matches.includes(element) && matches.every((match) => wanted.includes(match));
    });
}

/** A pattern for the addresses of this page, whatever values the parameters of `route` have. */
export function pagePattern(route: string): string {
  const declared = route.split("/").filter(Boolean).reverse();
  const patternOf = (path: string, hasParameters: boolean) =>
    path
      .replace(/\/index\.html$/, "")
      .split("/")
      .filter(Boolean)
      .reverse()
      .map((segment, index) =>
        hasParameters && declared[index]?.includes(":")
          ? "/[^/?#]+"
          : `/${segment.replace(/[^\w%-]/g, "\\$&")}`,
      )
      .reverse()
      .join("");
  const byHash = route.includes("#");
  const path = `^\\w+://[^/]+${patternOf(location.pathname, !byHash)}(/|/index\\.html)?`;
  if (!byHash) return `${path}([?#]|$)`;
  const inner = patternOf(location.hash.slice(1).split("?")[0] ?? "", true);
  return `${path}(\\?[^#]*)?${inner ? `#${inner}/?` : "(#/?)?"}(\\?|$)`;
}
