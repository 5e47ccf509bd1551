/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, fold, isVisible, NOTICE, ownText } from "./dom.js";

/** These change because they are filled in, which says nothing about the action's effect. */
const FILLED = "input,textarea,select,[role=combobox],form [aria-checked]";
const STATE = /^(class|aria-(checked|pressed|selected|sort))$/;

/** What the page shows, in order, as "text:…", "state:…" and "notice:…" for passing messages. */
export function snapshot(elements = [document.documentElement, ...all("*")]): string[] {
  const facts: string[] = [];
  for (const element of elements) {
    // Outside a form, a checkbox shows the app's state as a switch does.
    if (element.matches("[type=checkbox]:checked:not(form *)")) facts.push("state:checked");
    if (element.closest(FILLED) || !isVisible(element)) continue;
    const isNotice = element.closest(NOTICE);
    // Themes live in any attribute of the root, and forms get classes for being touched.
    const state = Array.from(isNotice || element.closest("form") ? [] : element.attributes)
      .filter(({ name, value }) => value && (STATE.test(name) || element.matches("html,body")))
      .map(({ name, value }) => `${name}=${value}`);
    const text = fold(ownText(element));
    if (state[0]) facts.push(`state:${state.sort()}`);
    if (text) facts.push(`${isNotice ? "notice" : "text"}:${text}`);
  }
  return facts;
}

/** What the page keeps in the browser, as far as it can be read at once. */
export function stored(): string {
  try {
    return (
      [localStorage, sessionStorage].map((store) => Object.entries(store).sort()) + document.cookie
    );
  } catch {
    // The user's settings deny storage.
    return "";
  }
}
