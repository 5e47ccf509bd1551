/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, fold, lineage, ownText, textOf } from "./dom.js";
import { Refusal } from "./types.js";

export interface Row {
  /** The control that repeats in each row. */
  anchor: HTMLElement;
  element: HTMLElement;
  /** The marker's value, or empty. */
  key: string;
}

const ROW = "tr, li, article, [role=row], [role=listitem]";
const ROWS_IN_ANSWER = 10;

function hasTwin(element: HTMLElement): boolean {
  return [element.previousElementSibling, element.nextElementSibling].some(
    (sibling) => sibling?.tagName === element.tagName && sibling.className === element.className,
  );
}

/** Errs on the small side: with a neighbour's text in it, a key could choose the wrong row. */
function rowAround(anchor: HTMLElement, anchors: HTMLElement[]): HTMLElement {
  const others = anchors.filter((other) => other !== anchor);
  const own = lineage(anchor).filter(
    (element) =>
      !element.matches("main, body, html") && !others.some((other) => element.contains(other)),
  );
  const row =
    own.find((element) => element.matches(ROW)) ??
    own.find((element) => hasTwin(element) && textOf(element) !== textOf(anchor));
  return row ?? own.pop() ?? anchor;
}

export function rowsOf(anchors: HTMLElement[], selector: string): Row[] {
  const marker = /^\[([\w-]+)\]$/.exec(selector)?.[1];
  return anchors.map((anchor) => {
    const value = (marker && anchor.getAttribute(marker)) ?? "";
    // JSX renders an attribute without a value as "true".
    return { anchor, element: rowAround(anchor, anchors), key: value === "true" ? "" : value };
  });
}

/** The separate pieces of text in a row, such as its cells. */
export function textsIn(row: Row): string[] {
  return [row.element, ...all("*", row.element)].map(ownText).filter(Boolean);
}

function listing(rows: Row[]): object {
  const entries = rows.slice(0, ROWS_IN_ANSWER).map((row) => ({
    ...(row.key && { key: row.key }),
    text: textOf(row.element).slice(0, 60),
  }));
  return { rows: entries };
}

/** By marker value, else by a whole piece of its text, else by part of its text. */
export function chooseRow(rows: Row[], key: string): Row {
  const text = fold(key);
  // Digits are an id where rows have ids, and must not match a date or a count in another row.
  const mayBeText = text !== "" && !(/^\d+$/.test(text) && rows.some((row) => row.key));
  const tests = [
    (row: Row) => key !== "" && row.key === key,
    (row: Row) => mayBeText && textsIn(row).some((piece) => fold(piece) === text),
    (row: Row) => mayBeText && fold(textOf(row.element)).includes(text),
  ];
  for (const test of tests) {
    const matches = rows.filter(test);
    if (matches.length > 1)
      throw new Refusal("ambiguous", "Several rows match.", listing(matches));
    if (matches[0]) return matches[0];
  }
  throw new Refusal("not_found", "No row matches.", listing(rows));
}
