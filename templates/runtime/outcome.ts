/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, EVERY_CHANGE, notices, textOf, until } from "./dom.js";
import { watchRequests, type Exchange } from "./requests.js";
import { snapshot, stored } from "./snapshot.js";
import type { Answer, Status, ToolDefinition } from "./types.js";

const QUIET_MS = 200;
/** A field that acts on every key press usually waits for a pause first. */
const DEBOUNCE_MS = 600;
/** How long an action may take to show a first sign of life. */
const START_MS = 1500;
/** A page that never stands still, or a read that never ends, holds a call up only this long. */
const RESTLESS_MS = 4000;
const WRITE_MS = 20000;

export function pageState(): string {
  return JSON.stringify([location.href, snapshot(), stored()]);
}

/** The last attempt at each request, so that a retry after a new token counts as one success. */
function lastAttempts(exchanges: Exchange[]): Exchange[] {
  return Array.from(
    new Map(exchanges.map((each) => [`${each.method} ${each.url.pathname}`, each])).values(),
  );
}

function judgeRequests(exchanges: Exchange[]): [Status, string] {
  const accepted = exchanges.find((each) => !each.error);
  // Content blockers cut off analytics, which does not undo an accepted write.
  const isNoise = (each: Exchange) =>
    accepted && !each.status && each.url.origin !== accepted.url.origin;
  const refused = exchanges.find((each) => each.error && !isNoise(each));
  if (!refused) return ["ok", `The server answered ${accepted?.status}.`];
  return [accepted ? "partial" : "failed", `A request failed: ${refused.error}`];
}

function describe({ method, url, status }: Exchange): string {
  return `${method} ${url.pathname} ${status ?? "pending"}`;
}

/**
 * Runs `act`, waits until the page has dealt with it, and says what happened. `atRest` is the
 * pageState from before anything was opened, and `scope` holds the action's fields.
 */
export async function observe(
  tool: ToolDefinition,
  scope: HTMLElement,
  atRest: string,
  act: () => void | Promise<void>,
): Promise<Answer> {
  const expectsWrite = tool.mutating === "server";
  const before = { state: pageState(), notices: notices(), url: location.href, stored: stored() };
  // Closing the menu that we opened is a change, but not an effect.
  const hasChanged = () => ![before.state, atRest].includes(pageState());

  let lastRequest = performance.now();
  let lastChange = lastRequest;
  let leaving = false;

  const requests = watchRequests(
    expectsWrite,
    () => (lastRequest = lastChange = performance.now()),
  );
  const observer = new MutationObserver(() => (lastChange = performance.now()));
  observer.observe(document, EVERY_CHANGE);

  // Once the page has gone no answer can be given, so this one cannot wait for a timer.
  let onLeave = () => {};
  const left = new Promise<void>((resolve) => {
    onLeave = () => {
      leaving = true;
      resolve();
    };
  });
  window.addEventListener("beforeunload", onLeave);

  const writes = () => lastAttempts(requests.exchanges.filter((exchange) => exchange.isWrite));
  const complaints = () => (scope.isConnected ? notices(scope, "[role=alert]") : []);
  const isRejected = () => scope.isConnected && all("[aria-invalid=true]", scope).length > 0;

  async function settle(): Promise<void> {
    await act();
    const started = performance.now();
    const quiet = tool.drive.commit === "change" ? DEBOUNCE_MS : QUIET_MS;
    await until(() => {
      const now = performance.now();
      const inFlight = requests.exchanges.filter((exchange) => exchange.status === undefined);
      if (leaving) return true;
      if (inFlight.some((exchange) => exchange.isWrite)) return false;
      if (now - started > RESTLESS_MS && (inFlight.length > 0 || now - lastRequest > quiet))
        return true;
      if (inFlight.length > 0 || now - Math.max(lastChange, started) < quiet) return false;
      if (now - started > START_MS || isRejected()) return true;
      return expectsWrite ? writes().length > 0 : requests.exchanges.length > 0 || hasChanged();
    }, WRITE_MS);
  }

  function judge(): [Status, string] {
    const unanswered = (exchange: Exchange) => exchange.status === undefined;
    if (writes().length > 0 && !writes().some(unanswered)) return judgeRequests(writes());
    if (leaving) return ["navigating", "Check the next page."];
    const complains = complaints().length > 0 && stored() === before.stored;
    if (isRejected() || complains) return ["invalid", "The page rejected the values."];
    const sent = lastAttempts(requests.exchanges);
    if (sent.some(unanswered))
      return ["pending", "No answer. Check the page before retrying."];
    if (sent.length > 0 && (!expectsWrite || sent.every((read) => read.error))) {
      const answered = sent.filter((read) => !read.error);
      return judgeRequests(answered.length > 0 ? answered : sent);
    }
    if (!hasChanged()) return ["no_effect", "Nothing changed."];
    if (!expectsWrite) return ["ok", "The page changed."];
    return ["ui_changed", "No write seen. Check the page before retrying."];
  }

  try {
    await Promise.race([settle(), left]);
  } finally {
    requests.stop();
    observer.disconnect();
    window.removeEventListener("beforeunload", onLeave);
  }

  const [status, message] = judge();
  const answer: Answer = { status, message };
  const announced = notices().filter(
    (text) => !before.notices.includes(text) || complaints().includes(text),
  );
  const relevant = writes().length > 0 ? writes() : lastAttempts(requests.exchanges);
  if (relevant.length > 0) answer["requests"] = relevant.slice(0, 5).map(describe);
  if (announced.length > 0)
    answer["notices"] = announced.slice(0, 5).map((text) => text.slice(0, 200));
  if (location.href !== before.url)
    answer["url"] = location.pathname + location.search + location.hash;
  // The page's content may come from other users, so it is quoted only under the hint that says so.
  const { readOnlyHint, untrustedContentHint } = tool.annotations;
  if (status === "ok" && readOnlyHint && untrustedContentHint)
    answer["shown"] = textOf(all("main")[0] ?? document.body).slice(0, 1000);
  return answer;
}
