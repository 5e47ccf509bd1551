/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, captionOf, emit, fold, isEnabled, isUsable, namesOf, pause, press } from "./dom.js";
import { pressKey, textOf, until } from "./dom.js";
import { refuse } from "./types.js";

export type Value = string | boolean;

/** One kind of input, operated through the events that a user would cause. */
export interface Widget {
  isText?: boolean;
  read(): Value;
  /** `typing`: stop before the events that end an edit, as on the way to pressing Enter. */
  write(value: Value, typing?: boolean): unknown;
  /** Calls `use` while the options that can be chosen are showing. */
  offer?(use: (options: HTMLElement[]) => void): unknown;
}

export const TEXT = "input:not([type=submit],[type=button]),textarea,[contenteditable=true]";
const CHECKED = ":checked,[aria-checked=true],[aria-pressed=true]";
/** Not a menu's plain items, which are actions of their own. */
const OPTION = "[role=option],[role=menuitemradio],[role=menuitemcheckbox]";
const OPTIONS_MS = 2000;

export function valueOf(option: HTMLElement): string {
  return option.getAttribute("value") ?? option.getAttribute("data-value") ?? captionOf(option);
}

function findOption(options: HTMLElement[], value: Value): HTMLElement | undefined {
  const named = options.filter((option) => namesOf(option).includes(fold(String(value))));
  return options.find((option) => valueOf(option) === value) ?? (named[1] ? undefined : named[0]);
}

function requireOption(options: HTMLElement[], value: Value): HTMLElement {
  return (
    findOption(options, value) ??
    refuse("invalid", `No single option matches ${value}.`, {
      options: options.slice(0, 20).map(captionOf),
    })
  );
}

function type(element: HTMLElement, value: Value): void {
  element.focus();
  if (element.isContentEditable) {
    document.execCommand("selectAll");
    document.execCommand("insertText", false, String(value));
  } else {
    // Frameworks shadow `value` on the element to tell their own writes from the user's.
    Reflect.set(Object.getPrototypeOf(element), "value", value, element);
    emit(element, "input");
  }
}

/** A select, combobox or dropdown of the app's own. Its list may be anywhere in the document. */
async function withList(
  trigger: HTMLElement,
  use: (options: HTMLElement[]) => void,
  wanted?: Value,
) {
  const isOpen = trigger.matches("[aria-expanded=true]");
  const foreign = isOpen ? [] : all(OPTION).filter(isUsable);
  const options = () =>
    all(OPTION).filter((option) => isUsable(option) && !foreign.includes(option));
  if (!isOpen) press(trigger);
  const searches = wanted && trigger.matches("input:not([readonly])");
  if (searches) type(trigger, wanted);
  await until(() => (searches ? findOption(options(), wanted) : options()[0]), OPTIONS_MS);
  try {
    use(options());
  } finally {
    await pause(50);
    const stillOpen = options()[0];
    if (stillOpen && !trigger.matches("[aria-expanded=false]")) pressKey(stillOpen, "Escape");
    await until(() => !options()[0], 500);
  }
}

/**
 * Component libraries put the field's name on an invisible input beside the real control: before
 * it if the input is `hidden`, and otherwise after it.
 */
function realControl(field: HTMLElement): HTMLElement {
  const twin = field.hidden ? field.nextElementSibling : field.previousElementSibling;
  const standsIn = field.matches("input:is([aria-hidden=true],[type=hidden],[hidden])");
  return standsIn && twin?.matches("[role],[aria-haspopup=listbox]")
    ? (twin as HTMLElement)
    : field;
}

/** The options of a select or a radio group, which are always in the page. */
function standingOptions(element: HTMLInputElement): HTMLElement[] | undefined {
  if (element.matches("select")) return all("option", element);
  if (element.type === "radio") {
    const radios = all("[type=radio]") as HTMLInputElement[];
    return radios.filter(({ name, form }) => name === element.name && form === element.form);
  }
  const group = element.matches("[role]") && element.closest<HTMLElement>("[role=radiogroup]");
  return group ? all("[role=radio],[type=radio]:not([aria-hidden])", group) : undefined;
}

export function widgetFor(field: HTMLElement): Widget {
  const element = realControl(field) as HTMLInputElement;
  const read = () => (element.matches("input,textarea,select") ? element.value : textOf(element));
  const enter = async (value: Value, typing?: boolean) => {
    type(element, value);
    if (typing) return;
    emit(element, "change");
    // A blur handler must see the state that the input event has just set.
    await pause();
    element.blur();
  };

  const options = standingOptions(element)?.filter(isEnabled);
  if (options) {
    return {
      read: () => options.filter((option) => option.matches(CHECKED)).map(valueOf)[0] ?? "",
      write(value) {
        const option = requireOption(options, value);
        return option.matches("option") ? enter(valueOf(option)) : press(option);
      },
      offer: (use) => use(options),
    };
  }
  if (element.matches("[type=checkbox],[aria-checked],[aria-pressed]")) {
    return {
      read: () => element.matches(CHECKED),
      write: (value) => element.matches(CHECKED) !== (String(value) === "true") && press(element),
    };
  }
  if (element.matches(TEXT) && !element.matches("[role=combobox],[aria-haspopup=listbox]"))
    return { isText: true, read, write: enter };
  return {
    read,
    write: (value) => withList(element, (shown) => press(requireOption(shown, value)), value),
    offer: (use) => withList(element, use),
  };
}
