// The page's half of worker/verify/repair/. Each helper starts from a page as it was loaded.

import { emit, isBehindModal, press, until } from "../../runtime/dom.js";
import { checkSubmittable, commit, fill } from "../../runtime/fields.js";
import { reach, readyAt } from "../../runtime/reach.js";
import type { Answer, Drive, Input } from "../../runtime/types.js";
import { inspect } from "../controls.js";
import { quiet } from "../page.js";
import { flat, type Anchor } from "./anchors.js";
import { anchors, commits, openers, relocated, withOpeners } from "./candidates.js";
import { guard, objectionToMatches, stoppedPress, type Brief } from "./guard.js";

const REVEAL_MS = 1500;
/** A rehearsal asks whether a drive can work at all, however slow the app is. */
const SLOW_MS = 3000;

/** Takes the drive's steps as far as they lead, and says which is the first that is not there. */
async function follow(drive: Drive): Promise<number | undefined> {
  for (let step = 0; ; step++) {
    const ready = () => readyAt(drive, step).filter((element) => !isBehindModal(element));
    const first = await until(() => ready()[0], REVEAL_MS);
    const mayRepeat = drive.row || drive.read || drive.either || first?.matches("[type=radio]");
    if (!first || (ready()[1] && !mayRepeat)) return step;
    if (!drive.open?.[step]) return undefined;
    if (step === drive.doubleClick) emit(first, "dblclick", MouseEvent);
    else press(first);
    await quiet(100, 1000);
  }
}

function describeOpener({ selector, names }: Anchor): string {
  return names[0] ? `${selector} named "${names[0]}"` : selector;
}

/** Whether the way to the control is `clear`. If not: drives with other `anchors` or `openings`. */
export async function surveyWay(drive: Drive, brief: Brief) {
  guard(brief);
  const step = await follow(drive);
  if (step === undefined) return { clear: true };
  // A step that is not there may be called otherwise, be hidden behind another, or not be needed.
  const lost = (drive.open?.length ?? 0) - step;
  // What other actions share is this one's only because its own last step has revealed it.
  const mayReplace = lost > (drive.shared ? 1 : 0);
  const openings = flat(
    openers(drive, step, brief).map((opener) =>
      (mayReplace ? [1, 0] : [0]).map((removed) => ({
        opener: describeOpener(opener),
        drive: withOpeners(drive, step, removed, [opener]),
      })),
    ),
  );
  if (drive.shared) return { openings };
  const direct = withOpeners(drive, step, lost, []);
  if (lost && readyAt(direct, step)[0]) openings.unshift({ opener: "", drive: direct });
  return { anchors: lost ? [] : anchors(drive, brief), openings };
}

export function inspectGuarded(drive: Drive, brief: Brief) {
  guard(brief);
  return inspect({ ...drive, settleMs: SLOW_MS }, []);
}

/** The drive with its `fields` found again, and that drive with other `commits`. */
export async function surveyControl(drive: Drive, brief: Brief) {
  const live = await inspectGuarded(drive, brief);
  if (drive.read || !("key" in live)) return {};
  const control = await reach(drive, live.key, []);
  const fields = relocated(drive, control);
  return { fields, commits: commits(fields, control, brief) };
}

function reaches(objection: string | null | undefined): string | null {
  return objection ? `it reaches ${objection}` : null;
}

let lastStep: (() => unknown) | undefined;

/** Does all but the last step, as the runtime would. Returns what stopped it, or null. */
export async function stageAction(drive: Drive, brief: Brief, input: Input) {
  guard(brief);
  let objection = objectionToMatches(drive, brief);
  if (objection) return reaches(objection);
  try {
    const control = await reach({ ...drive, settleMs: SLOW_MS }, String(input["key"]), []);
    objection = objectionToMatches(drive, brief);
    if (objection || drive.read) return reaches(objection ?? stoppedPress());
    if (drive.commit === "change") {
      lastStep = () => fill(drive, control, input);
    } else {
      await fill(drive, control, input);
      await checkSubmittable(drive, control);
      lastStep = () => commit(drive, control);
    }
    await quiet(100, 1000);
    return reaches(stoppedPress());
  } catch (error) {
    return reaches(stoppedPress()) ?? (error as Partial<Answer>).message ?? String(error);
  }
}

export async function takeLastStep(): Promise<string | null> {
  await lastStep?.();
  return reaches(stoppedPress());
}
