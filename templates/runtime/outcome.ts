/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, notices, textOf, until } from "./dom.js";
import { watchRequests, type Exchange } from "./requests.js";
import { snapshot, stored } from "./snapshot.js";
import type { Answer, Drive, Status, ToolDefinition } from "./types.js";

const QUIET_MS = 200;
/** A field that acts on every key press usually waits for a pause first. */
const DEBOUNCE_MS = 600;
/** How long an action may take to show a first sign of life. */
const START_MS = 1500;
/** A page that never stands still, or a read that never ends, holds a call up only this long. */
const RESTLESS_MS = 4000;
const WRITE_MS = 20000;

let lastChange = 0;

/** To be told whenever the page changes. */
export function noteChange(): void {
  lastChange = performance.now();
}

export function pageState(): string {
  return location.href + snapshot() + stored();
}

function isInFlight(exchange: Exchange): boolean {
  return exchange.status === undefined;
}

function judgeRequests(exchanges: Exchange[]): [Status, string] {
  const accepted = exchanges.find((each) => !each.error);
  // Content blockers cut off analytics, which does not undo an accepted write.
  const refused = exchanges.find(
    (each) => each.error && (!accepted || each.status || each.url.origin === accepted.url.origin),
  );
  if (!refused) return ["ok", `The server answered ${accepted?.status}.`];
  return [accepted ? "partial" : "failed", `A request failed: ${refused.error}`];
}

/**
 * Runs `act`, waits until the page has dealt with it, and says what happened. `atRest` is the
 * pageState from before anything was opened, and `scope` holds the action's fields.
 */
export async function observe(
  { mutating, drive, annotations }: ToolDefinition,
  scope: HTMLElement,
  atRest: string,
  act: () => unknown,
): Promise<Answer> {
  const expectsWrite = mutating === "server";
  const [oldState, oldNotices, oldUrl, oldStorage] = [
    pageState(),
    notices(),
    location.href,
    stored(),
  ];
  // Closing the menu that we opened is a change, but not an effect.
  const hasChanged = () => ![oldState, atRest].includes(pageState());
  const complaints = () => notices("[role=alert]", scope);
  const isRejected = () => scope.isConnected && all("[aria-invalid=true]", scope)[0];

  let lastRequest = 0;
  let leaving = false;
  const watch = new AbortController();
  const { signal } = watch;
  const requests = watchRequests(
    expectsWrite,
    () => (lastChange = lastRequest = performance.now()),
    signal,
  );
  const writes = () => requests().filter((exchange) => exchange.isWrite);

  async function settle(): Promise<void> {
    await act();
    const started = (lastChange = performance.now()) + (drive.settleMs ?? 0);
    const quiet = (drive as Drive).commit === "change" ? DEBOUNCE_MS : QUIET_MS;
    await until(() => {
      const now = performance.now();
      const isBusy = requests().some(isInFlight);
      if (writes().some(isInFlight)) return false;
      if (now - started > RESTLESS_MS) return isBusy || now - lastRequest > quiet;
      if (isBusy || now - lastChange < quiet) return false;
      return (
        now - started > START_MS ||
        isRejected() ||
        (expectsWrite ? writes()[0] : requests()[0] || hasChanged())
      );
    }, WRITE_MS);
  }

  function judge(): [Status, string] {
    if (writes()[0] && !writes().some(isInFlight)) return judgeRequests(writes());
    if (leaving) return ["navigating", "Check the next page."];
    if (isRejected() || (complaints()[0] && stored() === oldStorage))
      return ["invalid", "The page rejected the values."];
    if (requests().some(isInFlight))
      return ["pending", "No answer. Check the page before retrying."];
    const answered = requests().filter((read) => !read.error);
    if (requests()[0] && !(expectsWrite && answered[0]))
      return judgeRequests(answered[0] ? answered : requests());
    if (!hasChanged()) return ["no_effect", "Nothing changed."];
    return expectsWrite
      ? ["ui_changed", "No write seen. Check the page before retrying."]
      : ["ok", "The page changed."];
  }

  // Once the page has gone no answer can be given, so that one cannot wait for a timer.
  await new Promise((resolve, reject) => {
    addEventListener("beforeunload", () => resolve((leaving = true)), { signal });
    settle().then(resolve, reject);
  }).finally(() => watch.abort());

  const [status, message] = judge();
  const answer: Answer = { status, message };
  const attach = (name: string, texts: string[]) =>
    texts[0] && (answer[name] = texts.slice(0, 5).map((text) => text.slice(0, 200)));
  attach(
    "requests",
    (writes()[0] ? writes() : requests()).map(
      (each) => `${each.label} ${each.status ?? "pending"}`,
    ),
  );
  attach(
    "notices",
    notices().filter((text) => !oldNotices.includes(text) || complaints().includes(text)),
  );
  if (location.href !== oldUrl) answer["url"] = location.href.slice(origin.length);
  // The page's content may come from other users, so it is quoted only under the hint that says so.
  if (status === "ok" && annotations.readOnlyHint && annotations.untrustedContentHint)
    answer["shown"] = textOf(all("main")[0] ?? document.body).slice(0, 1000);
  return answer;
}
