// What the verifier runs in the page's own world, before its scripts: it tells when the page has
// nothing left to do but wait, and spares it the waiting. worker/verify/pacer.h is its other half.

import { channels, isWaiting, onNew, sealChannels, watchChannels } from "./channels.js";
import { installClock, lastSerial, nativeClear, nativeNow, nativeTimeout, now } from "./clock.js";
import { pendingTimers, skip, SKIP_EVENT, stopClock, type Timer } from "./clock.js";

export { release } from "./channels.js";

interface Scheduler {
  postTask(task: () => void, options: object): Promise<void>;
}

/** A timer this near only yields to other tasks. */
const YIELD_MS = 5;
const MAX_YIELDS = 10;
/** A page that is never idle, or draws no frames, holds a step up only this long. */
const STEP_LIMIT_MS = 250;
/** Longer animations are not transitions, but the timers of toasts and the like. */
const TRANSITION_MS = 1000;
const LEAVING = ["beforeunload", "pagehide", "visibilitychange", "unload"];

const { scheduler } = window as unknown as { scheduler: Scheduler };
const nativeFrame = requestAnimationFrame.bind(window);
const nativeCancelFrame = cancelAnimationFrame.bind(window);
const frames = new Set<number>();
let needsFrame = false;
let requestsSeen = 0;
let sealed = false;

function jump(milliseconds: number): void {
  skip(milliseconds);
  dispatchEvent(new CustomEvent(SKIP_EVENT, { detail: milliseconds }));
}

function advanceAnimations(milliseconds: number): void {
  for (const animation of document.getAnimations()) {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    if (animation.playState !== "running" || !animation.playbackRate || !isFinite(end)) continue;
    const time = Number(animation.currentTime) + milliseconds;
    if (end > TRANSITION_MS && time < end) {
      if (milliseconds > 0) animation.currentTime = time;
    } else {
      animation.finish();
      needsFrame = true;
    }
  }
}

function atMostAStep(start: (done: () => void) => unknown): Promise<void> {
  return new Promise((resolve) => {
    const limit = nativeTimeout(resolve, STEP_LIMIT_MS);
    start(() => resolve(nativeClear(limit)));
  });
}

/** A task of the lowest priority runs only when no other is ready. */
function idle(): Promise<void> {
  return atMostAStep((done) =>
    nativeTimeout(() => void scheduler.postTask(done, { priority: "background" })),
  );
}

/** The time until each timer that passes `test` is due. */
function waits(test: (timer: Timer) => boolean): number[] {
  const time = now();
  return pendingTimers()
    .filter(test)
    .map((timer) => Math.max(0, timer.due - time));
}

/**
 * Skips `milliseconds` unless a request has begun meanwhile, lets the page do all that it can do
 * at once, and says what it waits for now. Timers set after the serial `since` are the new ones.
 */
export async function step(milliseconds: number, since: number, horizon: number) {
  const skips = milliseconds > 0 && channels.requests === requestsSeen;
  if (skips) jump(milliseconds);
  await idle();
  for (let yields = 0; yields < MAX_YIELDS; yields++) {
    if (!waits((timer) => timer.every === undefined).some((wait) => wait < YIELD_MS)) break;
    jump(YIELD_MS);
    await idle();
  }
  advanceAnimations(skips ? milliseconds : 0);
  const draws = needsFrame || frames.size > 0;
  if (draws) {
    needsFrame = false;
    await atMostAStep(nativeFrame);
    await idle();
  }
  requestsSeen = channels.requests;

  // An interval that was set as the page loaded is its background.
  const isNew = (timer: Timer) => timer.serial > since && (since >= 0 || timer.every === undefined);
  return {
    serial: lastSerial(),
    // JSON has no infinity, so each of these is null if there is no such timer.
    nextTimeout: needsFrame || frames.size > 0 ? 0 : Math.min(...waits((timer) => !timer.every)),
    nextNew: Math.min(...waits(isNew)),
    lastOld: Math.max(...waits((timer) => !isNew(timer)).filter((wait) => wait <= horizon)),
    waiting: isWaiting(),
    usesChannels: channels.used,
    usesDatabase: channels.database,
  };
}

/** A step that first tells the page that it is being left, so that it sends now what it would then. */
export function announceLeaving(milliseconds: number, since: number, horizon: number) {
  Object.defineProperties(document, {
    visibilityState: { value: "hidden", configurable: true },
    hidden: { value: true, configurable: true },
  });
  for (const type of LEAVING) {
    const target = type === "visibilitychange" ? document : window;
    target.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return step(milliseconds, since, horizon);
}

/** The page does nothing more, not even when it really goes. */
export function seal(): void {
  sealed = true;
  stopClock();
  sealChannels();
  stop();
}

/** Observers of layout report with the next frame, so after a change there has to be one. */
function watchFrames(): void {
  window.requestAnimationFrame = (callback) => {
    const id = nativeFrame((time) => {
      frames.delete(id);
      if (!sealed) callback(time + now() - nativeNow());
    });
    frames.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    frames.delete(id);
    nativeCancelFrame(id);
  };
  const changes = new MutationObserver(() => (needsFrame = true));
  for (const name of ["IntersectionObserver", "ResizeObserver"]) {
    onNew(name, () => {
      needsFrame = true;
      changes.observe(document, { subtree: true, childList: true });
    });
  }
}

export function install(tell: (message: string) => void): void {
  installClock();
  watchFrames();
  watchChannels(tell);
  for (const type of LEAVING)
    addEventListener(type, (event) => sealed && event.stopImmediatePropagation(), true);
}
