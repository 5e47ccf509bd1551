import { all, fold, isUsable, isVisible, namesOf, press, textOf, until } from "../runtime/dom.js";
import { FIELD, findField } from "../runtime/fields.js";
import { widgetFor } from "../runtime/widgets.js";

const ATTEMPT_MS = 500;

/** A step names its target by CSS or by words, and words need not be a valid selector. */
function bySelector(target: string): HTMLElement[] {
  try {
    return all(target).filter(isVisible);
  } catch {
    return [];
  }
}

function field(target: string): HTMLElement | undefined {
  const words = { name: target, label: target, placeholder: target };
  const found =
    bySelector(target).find((element) => element.matches(FIELD)) ?? findField(document.body, words);
  return found && isUsable(found) ? found : undefined;
}

function clickable(target: string): HTMLElement | undefined {
  const named = (selector: string) =>
    all(selector).filter((element) => namesOf(element).includes(fold(target)));
  // A header often links to the sign-in page in the same words as the form's button.
  const candidates = [
    ...named("form button, [type=submit]"),
    ...named("button, a, [role], label"),
    ...bySelector(target),
  ];
  return candidates.find(isUsable);
}

function isReached(target: string): boolean {
  if (target.startsWith("/"))
    return target === location.pathname || target === location.pathname + location.hash;
  return (
    bySelector(target).length > 0 || fold(textOf(document.documentElement)).includes(fold(target))
  );
}

/** False if the step's target is not there yet. */
export async function loginStep(
  verb: "fill" | "click" | "waitFor",
  target: string,
  value: string,
): Promise<boolean> {
  if (verb === "waitFor") return until(() => isReached(target), ATTEMPT_MS);
  const element = await until(
    () => (verb === "fill" ? field(target) : clickable(target)),
    ATTEMPT_MS,
  );
  if (!element) return false;
  if (verb === "fill") await widgetFor(element).write(value);
  else press(element);
  return true;
}
