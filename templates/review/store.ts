// What the page knows of the manifest, and keeps knowing by asking for news.
import { get, sentence } from "./api.js";
import type { Live, News, Overview, Row, Status } from "./types.js";

const POLL_MILLISECONDS = 750;

export const store = {
  edition: 0,
  rows: new Map<string, Row>(),
  /** The statuses that decisions on their way to the manifest will give. */
  pending: new Map<string, Status>(),
  overview: null as Overview | null,
  live: null as Live | null,
  /** Why what is shown may be out of date. */
  problem: "",
};

/** What has changed: the tools, which of them are shown, which one is chosen, or anything else. */
type Topic = "rows" | "view" | "choice" | "news";
const events = new EventTarget();

export function on(topic: Topic, listener: () => void): void {
  events.addEventListener(topic, listener);
}

export function announce(topic: Topic): void {
  events.dispatchEvent(new Event(topic));
}

export function statusOf(row: Row): Status {
  return store.pending.get(row.id) ?? row.status;
}

export function isUndecided(row: Row): boolean {
  return statusOf(row) === "discovered";
}

export function countByStatus(): Partial<Record<Status, number>> {
  const counts: Partial<Record<Status, number>> = {};
  for (const row of store.rows.values()) counts[statusOf(row)] = (counts[statusOf(row)] ?? 0) + 1;
  return counts;
}

export async function refresh(): Promise<void> {
  try {
    const news = await get<News>("news", { since: String(store.edition) });
    store.problem = news.problem && sentence(news.problem);
    store.live = news.live;
    // Two questions may be under way, and their answers can overtake each other.
    if (news.overview && news.edition > store.edition) {
      store.edition = news.edition;
      store.overview = news.overview;
      if (news.complete) store.rows.clear();
      for (const row of news.rows ?? []) store.rows.set(row.id, row);
      announce("rows");
    }
  } catch (error) {
    store.problem = sentence(error);
    store.live = null;
  }
  announce("news");
}

/** A hidden tab does not ask, so it costs a running job nothing. */
export async function keepRefreshing(): Promise<never> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (!document.hidden) await refresh();
  }
}
