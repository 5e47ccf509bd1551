/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { all, emit, fold, isEnabled, isVisible, namesOf, pause, press, pressKey } from "./dom.js";
import { textOf, until } from "./dom.js";
import { Refusal } from "./types.js";

export type Value = string | boolean;

/** One kind of input, operated through the events that a user would cause. */
export interface Widget {
  kind: "text" | "toggle" | "choice";
  read(): Value;
  /** `typing`: stop before the events that end an edit, as on the way to pressing Enter. */
  write(value: Value, typing?: boolean): Promise<void>;
  /** Calls `use` while the options that can be chosen are showing. */
  withOptions?<T>(use: (options: HTMLElement[]) => T): Promise<T>;
}

const OPTIONS_MS = 2000;

export function valueOf(option: HTMLElement): string {
  return (
    option.getAttribute("value") ??
    option.getAttribute("data-value") ??
    (textOf(option) || namesOf(option)[0] || "")
  );
}

function isChecked(element: HTMLElement): boolean {
  return element.matches(":checked, [aria-checked=true], [aria-pressed=true]");
}

function findOption(options: HTMLElement[], value: Value): HTMLElement | undefined {
  const wanted = String(value);
  const named = options.filter((option) => namesOf(option).includes(fold(wanted)));
  return (
    options.find((option) => valueOf(option) === wanted) ??
    (named.length === 1 ? named[0] : undefined)
  );
}

function requireOption(options: HTMLElement[], value: Value): HTMLElement {
  const option = findOption(options, value);
  if (option) return option;
  const names = options.slice(0, 20).map((each) => textOf(each) || valueOf(each));
  throw new Refusal("invalid", `No single option matches ${value}.`, { options: names });
}

/** Frameworks shadow `value` on the element to tell their own writes from the user's. */
function setValue(element: HTMLElement, value: string): void {
  Reflect.set(Object.getPrototypeOf(element), "value", value, element);
  emit(element, "input");
}

function textWidget(element: HTMLElement): Widget {
  return {
    kind: "text",
    read: () => (element as HTMLInputElement).value,
    async write(value, typing) {
      element.focus();
      setValue(element, String(value));
      if (typing) return;
      emit(element, "change");
      // A blur handler must see the state that the input event has just set.
      await pause();
      element.blur();
    },
  };
}

function toggleWidget(element: HTMLElement): Widget {
  return {
    kind: "toggle",
    read: () => isChecked(element),
    async write(value) {
      if (isChecked(element) !== (String(value) === "true")) press(element);
    },
  };
}

function radioWidget(radios: HTMLElement[]): Widget {
  return {
    kind: "choice",
    read: () => radios.filter(isChecked).map(valueOf)[0] ?? "",
    write: async (value) => press(requireOption(radios.filter(isEnabled), value)),
    withOptions: async (use) => use(radios.filter(isEnabled)),
  };
}

function selectWidget(select: HTMLSelectElement): Widget {
  const options = () => all("option", select).filter(isEnabled);
  return {
    kind: "choice",
    read: () => select.value,
    async write(value) {
      setValue(select, (requireOption(options(), value) as HTMLOptionElement).value);
      emit(select, "change");
    },
    withOptions: async (use) => use(options()),
  };
}

/** An ARIA select or combobox. Its list is usually rendered elsewhere in the document. */
function listboxWidget(trigger: HTMLElement): Widget {
  const takesText = trigger instanceof HTMLInputElement && !trigger.readOnly;
  const shownOptions = () =>
    all("[role=option]").filter((option) => isVisible(option) && isEnabled(option));

  async function withOptions<T>(use: (options: HTMLElement[]) => T, wanted?: Value): Promise<T> {
    const foreign = trigger.matches("[aria-expanded=true]") ? [] : shownOptions();
    const options = () => shownOptions().filter((option) => !foreign.includes(option));
    if (!trigger.matches("[aria-expanded=true]")) press(trigger);
    const searches = takesText && wanted !== undefined;
    if (searches) setValue(trigger, String(wanted));
    await until(() => (searches ? findOption(options(), wanted) : options()[0]), OPTIONS_MS);
    try {
      return use(options());
    } finally {
      await pause(50);
      const stillOpen = trigger.matches("[aria-expanded=false]") ? undefined : options()[0];
      if (stillOpen) pressKey(stillOpen, "Escape");
      await until(() => options().length === 0, 500);
    }
  }

  return {
    kind: "choice",
    read: () => (trigger instanceof HTMLInputElement ? trigger.value : textOf(trigger)),
    write: (value) => withOptions((options) => press(requireOption(options, value)), value),
    withOptions,
  };
}

/**
 * Component libraries put the field's name on an invisible input beside the real control: before
 * it if the input is `hidden`, and otherwise after it.
 */
function realControl(element: HTMLElement): HTMLElement {
  if (!element.matches("input:is([aria-hidden=true], [type=hidden], [hidden])")) return element;
  const twin = element.hidden ? element.nextElementSibling : element.previousElementSibling;
  return twin?.matches("[role], [aria-haspopup=listbox]") ? (twin as HTMLElement) : element;
}

export function widgetFor(field: HTMLElement): Widget {
  const element = realControl(field);
  if (element instanceof HTMLSelectElement) return selectWidget(element);
  if (element.matches("[role=radio], [role=radiogroup]")) {
    return radioWidget(
      all(
        "[role=radio], input[type=radio]:not([aria-hidden])",
        element.closest("[role=radiogroup]") ?? document,
      ),
    );
  }
  if (element instanceof HTMLInputElement && element.type === "radio") {
    const radios = all("input[type=radio]") as HTMLInputElement[];
    return radioWidget(
      radios.filter((radio) => radio.name === element.name && radio.form === element.form),
    );
  }
  if (element.matches("[type=checkbox], [aria-checked], [aria-pressed]"))
    return toggleWidget(element);
  if (element.matches("[role=combobox], [aria-haspopup=listbox]")) return listboxWidget(element);
  return textWidget(element);
}
