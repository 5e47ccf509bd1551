/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, fold, isVisible, NOTICE, ownText } from "./dom.js";

/** These change because they are filled in, which says nothing about the action's effect. */
const FILLED = "input, textarea, select, [role=combobox], form [aria-checked]";
const STATES = ["class", "aria-checked", "aria-pressed", "aria-selected", "aria-sort"];

function stateOf(element: HTMLElement): string {
  // Themes live in any attribute of the root, and forms get classes for being touched.
  const names = element.matches("html, body")
    ? element.getAttributeNames()
    : element.closest("form")
      ? []
      : STATES;
  const set = names.filter((name) => element.getAttribute(name));
  return set.map((name) => `${name}=${element.getAttribute(name)}`).join(" ");
}

/** What the page shows, in order, as "text:…", "state:…" and "notice:…" for passing messages. */
export function snapshot(): string[] {
  const facts: string[] = [];
  for (const element of all("*")) {
    // Outside a form, a checkbox shows the app's state as a switch does.
    if (element.matches("[type=checkbox]:checked:not(form *)")) facts.push("state:checked");
    if (element.closest(FILLED) || !(isVisible(element) || element.matches("html, body"))) continue;
    const text = fold(ownText(element));
    if (element.closest(NOTICE)) {
      if (text) facts.push(`notice:${text}`);
      continue;
    }
    const state = stateOf(element);
    if (state) facts.push(`state:${state}`);
    if (text) facts.push(`text:${text}`);
  }
  return facts;
}

/** What the page keeps in the browser, as far as it can be read at once. */
export function stored(): string {
  try {
    return JSON.stringify([
      Object.entries(localStorage).sort(),
      Object.entries(sessionStorage).sort(),
      document.cookie,
    ]);
  } catch {
    // The user's settings deny storage.
    return "";
  }
}
