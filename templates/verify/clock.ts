// A clock that can jump ahead. Timers stay the browser's own and run in real time between jumps,
// so a page that is never told to skip behaves as it always does.

export interface Timer {
  /** Counts up in the order in which timers were set. */
  serial: number;
  due: number;
  /** The period of an interval. */
  every: number | undefined;
  run(): void;
  native: number;
}

export const nativeTimeout = setTimeout.bind(window);
export const nativeNow = performance.now.bind(performance);
export const nativeClear = clearTimeout.bind(window);

/** Tells the probe's world, which has timers of its own, of a jump. */
export const SKIP_EVENT = "toolsweep-skip";

const timers = new Map<number, Timer>();
/** Each jump, as the real time at which it happened and all that had been skipped by then. */
const jumps: [at: number, total: number][] = [];
let skipped = 0;
let serial = 0;
let stopped = false;

export function now(): number {
  return nativeNow() + skipped;
}

export function lastSerial(): number {
  return serial;
}

export function pendingTimers(): Timer[] {
  return Array.from(timers.values());
}

function arm(timer: Timer): void {
  nativeClear(timer.native);
  if (!stopped) timer.native = nativeTimeout(timer.run, Math.ceil(timer.due - now()));
}

/** Whatever falls due runs once, in order and each in a task of its own, as after a long pause. */
export function skip(milliseconds: number): void {
  skipped += milliseconds;
  jumps.unshift([nativeNow(), skipped]);
  pendingTimers()
    .sort((a, b) => a.due - b.due || a.serial - b.serial)
    .forEach(arm);
}

/** No timer runs after this. */
export function stopClock(): void {
  stopped = true;
  pendingTimers().forEach(arm);
  timers.clear();
}

function schedule(repeats: boolean, handler: TimerHandler, delay: unknown, rest: unknown[]) {
  const wait = Math.max(0, Number(delay) | 0);
  const id = nativeTimeout(Object);
  const timer: Timer = {
    serial: ++serial,
    due: now() + wait,
    every: repeats ? wait : undefined,
    native: id,
    run() {
      timer.due = now() + wait;
      if (repeats) arm(timer);
      else timers.delete(id);
      if (typeof handler === "function") handler.apply(window, rest);
      else (0, eval)(handler);
    },
  };
  if (!stopped) timers.set(id, timer);
  arm(timer);
  return id;
}

function cancel(id: unknown): void {
  nativeClear(timers.get(Number(id))?.native);
  timers.delete(Number(id));
}

/** Makes a timestamp of the browser's agree with performance.now(), as scripts compare the two. */
function shiftTimestamp(prototype: object, name: string): void {
  const read = Object.getOwnPropertyDescriptor(prototype, name)?.get as () => number;
  Object.defineProperty(prototype, name, {
    get() {
      const time = read.call(this);
      return time + (jumps.find(([at]) => at <= time)?.[1] ?? 0);
    },
  });
}

function shiftDates(): void {
  const nativeDateNow = Date.now;
  Date.now = () => nativeDateNow() + Math.floor(skipped);
  Date.prototype.constructor = window.Date = new Proxy(Date, {
    construct: (target, given, kind) =>
      Reflect.construct(target, given.length > 0 ? given : [target.now()], kind),
  });
}

/** Replaces this world's timers and clocks. */
export function installClock(): void {
  Object.assign(window, {
    setTimeout: (handler: TimerHandler, delay?: number, ...rest: unknown[]) =>
      schedule(false, handler, delay, rest),
    setInterval: (handler: TimerHandler, delay?: number, ...rest: unknown[]) =>
      schedule(true, handler, delay, rest),
    requestIdleCallback: (handler: IdleRequestCallback) => {
      const run = () => {
        const end = now() + 50;
        handler({ didTimeout: false, timeRemaining: () => Math.max(0, end - now()) });
      };
      return schedule(false, run, 1, []);
    },
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelIdleCallback: cancel,
  });
  performance.now = now;
  shiftTimestamp(Event.prototype, "timeStamp");
  shiftTimestamp(PerformanceEntry.prototype, "startTime");
  shiftDates();
}
