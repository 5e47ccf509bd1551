/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

export interface PropertySchema {
  type?: string;
  enum?: unknown[];
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  pattern?: string;
  format?: string;
  [keyword: string]: unknown;
}

export interface InputSchema {
  properties?: Record<string, PropertySchema>;
  required?: string[];
  [keyword: string]: unknown;
}

/** Ways to find the field that takes `param`, tried in the order given here. */
export interface FieldLocator {
  param: string;
  selector?: string;
  name?: string;
  id?: string;
  label?: string;
  placeholder?: string;
  /** Its text counts only once Enter has added it to a list. */
  enter?: boolean;
}

/** How to get to a part of the page. Elements are named by CSS selectors. */
interface Way {
  /** Pressed in order to reveal it. */
  open?: string[];
  /** The position in `open` of a control that takes a double click. */
  doubleClick?: number;
  /** Other actions use the same selectors, so only what `open` has just revealed is this one's. */
  shared?: boolean;
  /** For each of `open` and then the control: what it may be called, if its selector is not enough. */
  names?: string[][];
  /** A pattern that the page's address must match, for selectors that could match elsewhere too. */
  page?: string;
  /** How much longer than usual the app takes to react. */
  settleMs?: number;
}

/** How to read what the page shows. */
export interface Reading extends Way {
  read: string;
  /** `read` matches each row of a list. */
  row?: boolean;
}

/** How to operate an action's real controls. */
export interface Operation extends Way {
  control: string;
  /** Several controls match that do the same, so the first is used. */
  either?: boolean;
  fields?: FieldLocator[];
  commit: "submit" | "click" | "enter" | "change";
  /** What to press instead of the form's own submit button. */
  submit?: string;
  /** A control repeats in a list, and the `key` parameter says which row is meant. */
  row?: boolean;
  /** How many of `open` come before that control. */
  rowStep?: number;
}

/** Either of the two, for code that serves both. */
export type Drive = Operation & Partial<Reading>;

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: { readOnlyHint?: boolean; untrustedContentHint?: boolean; [hint: string]: unknown };
  drive: Operation | Reading;
  /** With "server", a call is `ok` only if a write request succeeded. */
  mutating?: false | "client" | "server";
  /** Prepares the action and leaves the last step to the user. */
  fillOnly?: boolean;
}

export type Input = Record<string, unknown>;

export type Status =
  | "ok"
  | "filled"
  | "unchanged"
  | "invalid"
  | "not_found"
  | "ambiguous"
  | "blocked"
  | "failed"
  | "partial"
  | "pending"
  | "navigating"
  | "ui_changed"
  | "no_effect";

export interface Answer {
  status: Status;
  message: string;
  [evidence: string]: unknown;
}

/** Ends a call before anything has been committed, by throwing its answer. */
export function refuse(status: Status, message: string, evidence?: object): never {
  throw { status, message, ...evidence };
}
