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
}

/** How to operate an action's real controls. Controls are named by CSS selectors. */
export interface Drive {
  /** Pressed in order to reveal `control`. */
  open?: string[];
  control: string;
  fields?: FieldLocator[];
  commit: "submit" | "click" | "enter" | "change";
  /** What to press instead of the form's own submit button. */
  submit?: string;
  /** The first control repeats in a list, and the `key` parameter says which row is meant. */
  row?: boolean;
}

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: { readOnlyHint?: boolean; untrustedContentHint?: boolean; [hint: string]: unknown };
  drive: Drive;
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

/** Thrown to end a call before anything has been committed. */
export class Refusal {
  readonly answer: Answer;

  constructor(status: Status, message: string, evidence?: object) {
    this.answer = { status, message, ...evidence };
  }
}
