import { all, captionOf, isVisible, namesOf } from "../runtime/dom.js";
import { commit, fieldFor, fill, type Undo } from "../runtime/fields.js";
import { isAvailable, reach, readyAt, rowsAt, rowStep, theOne } from "../runtime/reach.js";
import { chooseRow, textsIn, type Row } from "../runtime/rows.js";
import type { Answer, Drive, Input } from "../runtime/types.js";
import { valueOf, widgetFor, type Value } from "../runtime/widgets.js";
import { quiet } from "./page.js";
import { facts } from "./view.js";

interface FieldState {
  value: Value;
  /** Takes any words, so it can carry a token. */
  freeText: boolean;
  maxLength: number;
  choices: string[];
}

const ROWS_TO_TRY = 5;
/** Choosing the filter or page that is already chosen would change nothing. */
const CHOSEN =
  "[aria-pressed=true], [aria-selected=true], [aria-current]:not([aria-current=false])," +
  "[type=radio]:checked, .active, .selected, li.active > *";
const REFRESHES = /^(refresh|reload)\b/;

function reasonOf(error: unknown): string {
  return (error as Partial<Answer>).message ?? String(error);
}

/** A key that means this row alone. Its longest text is the least likely to change. */
function keyOf(row: Row, rows: Row[]): string | undefined {
  const candidates = [row.key, ...textsIn(row).sort((a, b) => b.length - a.length)];
  candidates.push(captionOf(row.element));
  return candidates.find((key) => {
    try {
      return key !== undefined && chooseRow(rows, key) === row;
    } catch {
      return false;
    }
  });
}

async function readFields(drive: Drive, control: HTMLElement): Promise<Record<string, FieldState>> {
  const states: Record<string, FieldState> = {};
  for (const locator of drive.fields ?? []) {
    const field = fieldFor(drive, control, locator);
    if (!field) continue;
    const widget = widgetFor(field);
    const { type, maxLength = -1 } = field as Partial<HTMLInputElement>;
    const plain = type === "text" || type === "textarea" || field.isContentEditable;
    let choices: string[] = [];
    let chosen: string | undefined;
    await widget.offer?.((options) => {
      choices = options.map(valueOf);
      // An ARIA select shows its choice by a label, which need not be that option's value.
      chosen = options.filter((option) => option.ariaSelected === "true").map(valueOf)[0];
    });
    states[locator.param] = {
      value: chosen ?? widget.read(),
      freeText:
        !!widget.isText && plain && !field.matches("[pattern], [inputmode]:not([inputmode=text])"),
      maxLength,
      choices,
    };
  }
  return states;
}

/** Opens the way to a drive's control, calls `use` once the page stands still, and closes it. */
async function visit<T>(drive: Drive, key: string, use: (control: HTMLElement) => T): Promise<T> {
  const undos: Undo[] = [];
  try {
    const control = await reach(drive, key, undos);
    if (undos.length > 0) await quiet(100, 1000);
    return await use(control);
  } finally {
    for (const undo of undos) await undo();
  }
}

/** Keys of the first rows, starting with those that are not chosen yet. */
function liveKeys(drive: Drive): Promise<(string | undefined)[]> {
  const step = rowStep(drive) ?? 0;
  const open = drive.open ?? [];
  const read = open[step] ?? drive.control;
  const toRows: Drive = { ...drive, open: open.slice(0, step), read };
  const keys = () => {
    const rows = rowsAt(drive, step);
    const isChosen = (row: Row) => Number(row.anchor.matches(CHOSEN));
    const preferred = [...rows].sort((a, b) => isChosen(a) - isChosen(b)).slice(0, ROWS_TO_TRY);
    return preferred.map((row) => keyOf(row, rows));
  };
  return step === 0 ? Promise.resolve(keys()) : visit(toRows, "", keys).catch(() => []);
}

/**
 * Opens the way to an action's control, reads its fields and closes it again. In a list it takes
 * the first of `keys` that leads there, or with none given the first such row.
 */
export async function inspect(drive: Drive, keys: string[]) {
  const candidates = !drive.row ? [""] : keys.length > 0 ? keys : await liveKeys(drive);
  let problem = "No row has a key or a text of its own.";
  for (const key of candidates) {
    if (key === undefined) continue;
    try {
      return await visit(drive, key, async (control) => ({
        key,
        fields: await readFields(drive, control),
        openedFacts: facts(),
        showsTheSame:
          control.matches(CHOSEN) || namesOf(control).some((name) => REFRESHES.test(name)),
      }));
    } catch (error) {
      problem = reasonOf(error);
    }
  }
  return { problem };
}

/** The text of each element that a reading tool's selector matches. */
export async function readShown(drive: Drive & { read: string }) {
  const texts = () => all(drive.read).filter(isVisible).map(captionOf);
  return { texts: await visit(drive, "", texts).catch(() => []) };
}

/** The usable control, without opening anything. */
function shownControl(drive: Drive, key: string): HTMLElement {
  const last = drive.open?.length ?? 0;
  const ready = readyAt(drive, last);
  if (rowStep(drive) !== last) return theOne(drive.either ? ready.slice(0, 1) : ready);
  const { anchor } = chooseRow(rowsAt(drive, last), key);
  return theOne(ready.filter((element) => element.contains(anchor) || anchor.contains(element)));
}

/** Takes the last step of a fill-only tool, as the user would. Returns what stopped it, or null. */
export async function finish(drive: Drive, input: Input): Promise<string | null> {
  try {
    const control = shownControl(drive, String(input["key"] ?? ""));
    if (drive.commit === "change") await fill(drive, control, input);
    else commit(drive, control);
    return null;
  } catch (error) {
    return reasonOf(error);
  }
}

/** Carries out an action without its tool, whose schema may not admit the values to put back. */
export async function perform(drive: Drive, keys: string[], input: Input): Promise<string | null> {
  let problem = "";
  for (const key of drive.row ? keys : [""]) {
    try {
      const control = await reach(drive, key, []);
      await fill(drive, control, input);
      if (drive.commit !== "change") commit(drive, control);
      return null;
    } catch (error) {
      problem = reasonOf(error);
    }
  }
  return problem;
}

/** Why the runtime would not register a tool with this drive. */
export function whyUnavailable(drive: Drive): { diagnosis: string; reason: string } {
  const selector = drive.open?.[0] ?? drive.read ?? drive.control;
  if (all(selector).length === 0) {
    const hint = drive.row ? "; its list may need test data" : "";
    return { diagnosis: "control-missing", reason: `no element matches ${selector}${hint}` };
  }
  if (!isAvailable(drive)) {
    const reason = `${selector} is hidden, disabled or behind a dialog`;
    return { diagnosis: "control-hidden", reason };
  }
  const reason = `${selector} is usable, so the runtime or this tool's definition did not load`;
  return { diagnosis: "not-registered", reason };
}
