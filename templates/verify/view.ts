// What a page shows, apart from what changes by itself.

import { all, isVisible, lineage, pause, textOf } from "../runtime/dom.js";
import { rowsAt, rowStep } from "../runtime/reach.js";
import { chooseRow, type Row } from "../runtime/rows.js";
import { snapshot } from "../runtime/snapshot.js";
import type { Drive } from "../runtime/types.js";
import { storedText } from "./storage.js";

interface Sample {
  own: string;
  content: string;
}

const REJECTED = "[aria-invalid=true], .errorlist, .is-invalid, .field_with_errors";
const TIME = /\bago\b|\d:\d\d|just now/;

/** Elements that change by themselves, and those whose children are replaced by others. */
const restless = new Set<Element>();
const restlessWithin = new Set<Element>();
let samples = new Map<HTMLElement, Sample>();

function steady(elements: HTMLElement[]): HTMLElement[] {
  if (restless.size + restlessWithin.size === 0) return elements;
  return elements.filter(
    (element) => !restless.has(element) && !lineage(element).some((up) => restlessWithin.has(up)),
  );
}

/** Call it while no tool runs: whatever differs from the previous call has changed by itself. */
export function noteRestless(): void {
  const earlier = samples;
  samples = new Map();
  for (const element of [document.documentElement, ...all("*")]) {
    const children = Array.from(element.children) as HTMLElement[];
    const sample = { own: snapshot([element]).join(), content: element.textContent };
    samples.set(element, sample);
    const before = earlier.get(element);
    if (before && before.own !== sample.own) restless.add(element);
    const isRefilled =
      before && before.content !== sample.content && children.some((each) => !earlier.has(each));
    // What holds controls is the page itself, and tools must be able to change it.
    if (isRefilled && !element.matches("body, main, :has(main, form, input, select)"))
      restlessWithin.add(element);
  }
}

export function facts(): string[] {
  return snapshot(steady([document.documentElement, ...all("*")]));
}

export async function view(usesDatabase = false) {
  // Focus moves with every call, and many components style it by a class.
  const focused = document.activeElement;
  const blurred = focused instanceof HTMLElement && focused !== document.body;
  if (blurred) {
    focused.blur();
    await pause();
  }
  return {
    blurred,
    facts: facts(),
    rejects: all(REJECTED).some(isVisible),
    stored: await storedText(usesDatabase),
  };
}

/** What each row of a tool's list shows, and the position of the one that a key means, or -1. */
export function viewRows(drive: Drive, keys: string[]) {
  const rows = rowStep(drive) === 0 ? rowsAt(drive, 0) : [];
  const find = (key: string): Row | undefined => {
    try {
      return chooseRow(rows, key);
    } catch {
      return undefined;
    }
  };
  const shown = ({ element }: Row) =>
    snapshot(steady([element, ...all("*", element)]))
      .filter((fact) => !TIME.test(fact))
      .join();
  return { rows: rows.map(shown), own: rows.indexOf(keys.map(find).find(Boolean) as Row) };
}

/** The most entries of one list that show `token` and are alike but for their numbers. */
export function countTwins(token: string): number {
  const likeness = (entry: HTMLElement) => textOf(entry).toLowerCase().replace(/\d+/g, "");
  const entries = all("body *").filter(
    (element) => element.textContent.toLowerCase().includes(token) && isVisible(element),
  );
  const twinsOf = (entry: HTMLElement) =>
    entries.filter(
      (other) =>
        other.parentElement === entry.parentElement &&
        other.tagName === entry.tagName &&
        other.className === entry.className &&
        !other.matches("td, th, dd, span") &&
        likeness(other) === likeness(entry),
    );
  return Math.max(0, ...entries.map((entry) => twinsOf(entry).length));
}
