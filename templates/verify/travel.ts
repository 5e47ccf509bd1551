// Moving about in an app as its user would.

import { all, isUsable, namesOf, press } from "../runtime/dom.js";

interface Navigation extends EventTarget {
  currentEntry: { key: string };
  traverseTo(key: string): { finished: Promise<unknown> };
}

/** A link that does more than lead somewhere. */
const ACTS = "[data-method], [data-turbo-method], [data-remote], [hx-post], [download], [target]";
const RISKY = /(log|sign).?(out|off)|delete|remove|destroy|cancel|unsubscribe|reset|toggle/i;
const NEXT = /^((go to )?next( page)?|older( \w+)?|[›»>→])$/;
const MORE =
  /^(load|show|view|see) (\d+ )?(more|older)(?! (actions|details|filters|info|options|settings))( \w+){0,2}[.…]*$/;

const { navigation } = window as unknown as { navigation: Navigation };
let home = "";

function placeOf({ pathname, hash }: Location | HTMLAnchorElement): string {
  return pathname + (/^#!?\//.test(hash) ? hash : "");
}

/**
 * Follows a link to another page of the app, unless that loads a new document. False if the page
 * has no link that is safe to follow.
 */
export function leaveRoute(): boolean {
  const isSafe = (link: HTMLAnchorElement) =>
    link.origin === location.origin &&
    placeOf(link) !== placeOf(location) &&
    !link.search &&
    !link.matches(ACTS) &&
    !RISKY.test(link.href + link.textContent) &&
    isUsable(link);
  const links = [...all(":is(nav, header, aside) a[href]"), ...all("a[href]")];
  const link = (links as HTMLAnchorElement[]).find(isSafe);
  if (!link) return false;
  home = navigation.currentEntry.key;
  navigation.addEventListener("navigate", stayInDocument);
  press(link);
  return true;
}

function stayInDocument(event: Event): void {
  const { destination } = event as unknown as { destination: { sameDocument: boolean } };
  if (!destination.sameDocument) event.preventDefault();
}

/** Goes back to where `leaveRoute` began. */
export async function returnToRoute(): Promise<void> {
  navigation.removeEventListener("navigate", stayInDocument);
  if (home && navigation.currentEntry.key !== home)
    await navigation.traverseTo(home).finished.catch(String);
}

/** Goes on to the next page of a list. False if there is none. */
export function turnPage(): boolean {
  const controls = all("a[href], button").filter(
    (control) => isUsable(control) && !control.closest("form[method=post], .disabled"),
  );
  const isCalled = (pattern: RegExp) => (control: HTMLElement) =>
    namesOf(control).some((name) => pattern.test(name.replace(/ [›»>→]$/, "")));
  const next =
    controls.find((control) => control.matches("[rel=next]") || isCalled(NEXT)(control)) ??
    // A list's own comes after those that unfold one of its entries.
    controls.reverse().find(isCalled(MORE));
  if (next) press(next);
  return !!next;
}
