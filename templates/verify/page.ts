import { all, EVERY_CHANGE, isVisible, notices, pause, textOf } from "../runtime/dom.js";
import { snapshot, stored } from "../runtime/snapshot.js";

type Entries = [string, string][];

/** Resolves once the document has stood still for `milliseconds`, or after `limit`. */
export function quiet(milliseconds: number, limit: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      observer.disconnect();
      resolve();
    };
    let timer = setTimeout(done, milliseconds);
    const observer = new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(done, milliseconds);
    });
    observer.observe(document, EVERY_CHANGE);
    setTimeout(done, limit);
  });
}

export function overview() {
  return {
    secure: isSecureContext,
    hasWebMcp: "modelContext" in document || "modelContext" in navigator,
    blank: textOf(document.documentElement) === "" && !all("input, button").some(isVisible),
    asksForPassword: all("input[type=password]").some(isVisible),
    notices: notices(),
    links: Array.from(document.links, (link) => link.href),
  };
}

export async function view() {
  // Focus moves with every call, and many components style it by a class.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  await pause();
  return { facts: snapshot(), stored: stored() };
}

export function readStorage() {
  return { local: Object.entries(localStorage), session: Object.entries(sessionStorage) };
}

export function writeStorage(content: { local: Entries; session: Entries }): void {
  localStorage.clear();
  sessionStorage.clear();
  for (const [name, value] of content.local) localStorage.setItem(name, value);
  for (const [name, value] of content.session) sessionStorage.setItem(name, value);
}
