// Keeps a search for a repair, and so the repair, away from other actions' controls.

import { all, fold, holds, namesOf } from "../../runtime/dom.js";
import type { Drive } from "../../runtime/types.js";
import { flat, matchesOf, type Anchor } from "./anchors.js";

/** An action that the tool must never take. */
interface Rival {
  id: string;
  /** Its last control, which may not be on the page in this form. */
  anchor?: Anchor;
  labels: string[];
}

/** What is known of the tool's own action, and of the app's other ones. */
export interface Brief {
  /** What its control said in the source. */
  labels: string[];
  /** The words of its id, the verb first. */
  words: string[];
  rivals: Rival[];
}

export const BUTTON =
  "button,input[type=submit],input[type=button],a,summary,[role=button],[role=menuitem],[role=tab]";
const CONFIDENTIAL = "[type=password],[autocomplete^=cc-],[autocomplete=one-time-code]";
const PRESSES = ["pointerdown", "mousedown", "click", "dblclick", "keydown", "submit"];

/** What lies between spaces and ASCII punctuation. */
export function wordsOf(text: string): string[] {
  return fold(text).match(/[^ -/:-@[-`{-~]+/g) ?? [];
}

/** The name by which `element` is the tool's own control, if it has one. */
export function ownName(element: HTMLElement, { labels, words }: Brief): string | undefined {
  return namesOf(element).find((name) => {
    const said = wordsOf(name);
    return (
      labels.map(fold).includes(name) ||
      (said[0] === words[0] && said.every((word) => words.includes(word)))
    );
  });
}

/** Why the tool may not press this element, if so. */
export function objectionTo(element: HTMLElement, brief: Brief): string | undefined {
  const control = element.closest<HTMLElement>(BUTTON) ?? element;
  const form = (control as HTMLButtonElement).form ?? control.closest("form");
  if (form && all(CONFIDENTIAL, form)[0]) return "a form that takes a credential";
  const names = control.matches(BUTTON) ? namesOf(control) : [];
  const rival = brief.rivals.find(
    ({ anchor, labels }) =>
      labels.some((label) => names.includes(fold(label))) ||
      (anchor &&
        matchesOf({ ...anchor, names: anchor.names.map(fold) }).some((mark) =>
          holds(mark, element),
        )),
  );
  return rival && `the control of ${rival.id}`;
}

/** What is wrong with anything that the drive's selectors match now, pressed or not. */
export function objectionToMatches(drive: Drive, brief: Brief): string | undefined {
  const selectors = [...(drive.open ?? []), ...(drive.read ? [] : [drive.control])];
  const matches = selectors.map((selector, step) =>
    matchesOf({ selector, names: drive.names?.[step]?.map(fold) ?? [] }),
  );
  return flat(matches)
    .map((element) => objectionTo(element, brief))
    .find(Boolean);
}

let objection: string | undefined;
let guarded: Brief | undefined;

/** From now on, in this document, no press reaches a control that the tool may not use. */
export function guard(brief: Brief): void {
  for (const type of guarded ? [] : PRESSES) {
    const check = (event: Event) => {
      const [target] = event.composedPath();
      const found = guarded && target instanceof HTMLElement && objectionTo(target, guarded);
      if (!found) return;
      objection ??= found;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, check, true);
  }
  guarded = brief;
}

/** The first press that the guard stopped, or null. */
export function stoppedPress(): string | null {
  return objection ?? null;
}
