/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, captionOf, fold, holds, lineage, MARKER, ownText, textOf } from "./dom.js";
import { refuse } from "./types.js";

export interface Row {
  /** The marked element, which repeats. */
  anchor: HTMLElement;
  element: HTMLElement;
  key?: string | undefined;
}

const ROW = "tr,li,article,[role=row],[role=listitem]";
const CANDIDATES = 10;

/** Errs on the small side: with a neighbour's text in it, a key could choose the wrong row. */
function rowAround(anchor: HTMLElement, anchors: HTMLElement[]): HTMLElement[] {
  const own = lineage(anchor).filter(
    (element) =>
      !element.matches("main,body,html") &&
      !anchors.some((other) => other !== anchor && element.contains(other)),
  );
  const isRepeated = (element: HTMLElement) =>
    textOf(element) !== textOf(anchor) &&
    [element.previousElementSibling, element.nextElementSibling].some(
      (sibling) => sibling?.tagName === element.tagName && sibling.className === element.className,
    );
  const row = own.find((element) => element.matches(ROW)) ?? own.find(isRepeated);
  return own.filter((element) => !row || holds(row, element));
}

/** The value of the first marker that has one. JSX renders an attribute without one as "true". */
function keyOn(element: HTMLElement): string | undefined {
  // Not `attributes`, which in a form may be a field of that name.
  return element
    .getAttributeNames()
    .map((name) => (name.startsWith(MARKER) && element.getAttribute(name)) || "")
    .find((value) => value && value !== "true");
}

/** `isRow`: the anchors are whole rows, and not a control in each. */
export function rowsOf(anchors: HTMLElement[], isRow?: boolean): Row[] {
  return anchors.map((anchor) => {
    const way = isRow ? [] : rowAround(anchor, anchors);
    return { anchor, key: [anchor, ...way].map(keyOn).find(Boolean), element: way.pop() ?? anchor };
  });
}

/** The separate pieces of text in a row, such as its cells. */
export function textsIn({ element }: Row): string[] {
  return [element, ...all("*", element)].map(ownText).filter(Boolean);
}

/** A row for an answer: its key, and its cells by their headers or else its text. */
export function describeRow({ element, key }: Row): object {
  const table = element.parentElement?.closest<HTMLElement>("table,[role=table],[role=grid]");
  const headers = table ? all("thead tr:last-child>*,[role=columnheader]", table).map(textOf) : [];
  const texts = (Array.from(element.children) as HTMLElement[]).map(textOf);
  if (headers.length !== texts.length || !table)
    return { key, text: captionOf(element).slice(0, 300) };
  const cells: Record<string, string> = {};
  texts.forEach((text, index) => text && (cells[headers[index] || index + 1] = text.slice(0, 300)));
  return { key, cells };
}

/** By marker value, else by a whole piece of its text, else by part of its text. */
export function chooseRow(rows: Row[], key: string): Row {
  const text = fold(key);
  // Digits are an id where rows have ids, and must not match a date or a count in another row.
  const byText = text && !(/^\d+$/.test(text) && rows.some((row) => row.key)) ? rows : [];
  const matches = [
    rows.filter((row) => row.key === key),
    byText.filter((row) => textsIn(row).map(fold).includes(text)),
    byText.filter((row) => fold(captionOf(row.element)).includes(text)),
  ].find((attempt) => attempt[0]);
  if (matches?.[0] && !matches[1]) return matches[0];
  return refuse(matches ? "ambiguous" : "not_found", `No single row matches ${key}.`, {
    rows: (matches ?? rows).slice(0, CANDIDATES).map(describeRow),
  });
}
