import { all, EVERY_CHANGE, isVisible, notices, textOf } from "../runtime/dom.js";
import { installClock, skip, SKIP_EVENT } from "./clock.js";

const BUSY = "[aria-busy=true], [role=progressbar]:not([aria-valuenow])";

/** The helpers wait in the page's time, and so jump ahead with it. */
export function followClock(): void {
  installClock();
  addEventListener(SKIP_EVENT, (event) => skip((event as CustomEvent<number>).detail));
}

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
    busy: all(BUSY).some(isVisible),
    notices: notices(),
    links: Array.from(document.links, (link) => link.href),
  };
}

/** The error with which the browser refuses every tool on this page, or "". */
export async function whyNoTools(): Promise<string> {
  const { modelContext } = document as unknown as { modelContext?: { getTools(): unknown } };
  try {
    await modelContext?.getTools();
    return "";
  } catch (error) {
    return /^(NotAllowed|Security)Error/.test(String(error)) ? String(error) : "";
  }
}
