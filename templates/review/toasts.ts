import { byId, h, keyHint, prose } from "./dom.js";

const NEWS_MILLISECONDS = 6000;

interface Offer {
  label: string;
  key?: string;
  act: () => void;
}

function toast(kind: string, text: string, offers: Offer[]): HTMLElement {
  const buttons = offers.map(({ label, key, act }) => {
    const click = () => {
      element.remove();
      act();
    };
    return h("button", { click, "aria-keyshortcuts": key }, label, key && keyHint(key));
  });
  const element = h("div", `toast ${kind}`, h("span", {}, prose(text)), buttons);
  return byId("toasts").appendChild(element);
}

let lastNews: HTMLElement | undefined;

/** Replaces the last one, and goes by itself. */
export function tell(text: string, ...offers: Offer[]): void {
  lastNews?.remove();
  const element = (lastNews = toast("news", text, offers));
  setTimeout(() => element.remove(), NEWS_MILLISECONDS);
}

/** Stays until it is dismissed, since the reviewer may be several tools further on. */
export function complain(text: string, ...offers: Offer[]): void {
  toast("complaint", text, [...offers, { label: "Dismiss", act: () => undefined }]).setAttribute("role", "alert");
}
