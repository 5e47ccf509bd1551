import { randomInt } from "node:crypto";

import type { Tool, Values } from "./types.js";

// ---- A tool's valid example, fitted to the page

export interface Field {
  value: unknown;
  freeText: boolean;
  maxLength: number;
  choices: string[];
}

/** The tool's controls as they are now. */
export interface Live {
  key?: string;
  fields?: Record<string, Field>;
  openedFacts?: string[];
  showsTheSame?: boolean;
  problem?: string;
}

export interface Example {
  input: Values;
  /** What the fields that `input` sets held before. */
  previous: Values;
  /** Unique to this run and part of one text in `input`, or empty. */
  token: string;
}

/** Lower-case letters pass nearly any validation, and survive slugs and case changes. */
function newToken(): string {
  return Array.from({ length: 8 }, () => "bcdfghjklmnpqrstvwxz"[randomInt(20)]).join("");
}

function isSameValue(a: unknown, b: unknown): boolean {
  return String(a).toLowerCase() === String(b).toLowerCase();
}

/** Puts a token into the first free text, a required one if there is any. */
function addToken(tool: Tool, fields: Record<string, Field>, input: Values): string {
  const token = newToken();
  for (const param of [...(tool.inputSchema.required ?? []), ...Object.keys(input)]) {
    const [text, field] = [input[param], fields[param]];
    const property = tool.inputSchema.properties?.[param] ?? {};
    if (typeof text !== "string" || !/^\p{L}[\p{L}\p{N}\s,.!?'_-]*$/u.test(text)) continue;
    if (property.enum || property.format || (property.pattern ?? "\\S") !== "\\S") continue;
    if (/\w\.\w/.test(text) || !(tool.drive ? field?.freeText : text.includes(" "))) continue;
    const limits = [property.maxLength ?? -1, field?.maxLength ?? -1];
    const room = Math.min(...limits.filter((limit) => limit >= 0));
    if (room < token.length) continue;
    const marked = text + (text.includes(" ") ? " " : "") + token;
    input[param] = marked.length <= room ? marked : token.padEnd(room, "x");
    return token;
  }
  return "";
}

/** Gives it a real row and real options, and makes sure that it changes something. */
export function fitExample(tool: Tool, { key, fields = {} }: Live): Example {
  const input = { ...tool.examples.valid };
  const previous: Values = {};
  const another = (param: string, { value, choices }: Field) =>
    typeof input[param] === "boolean"
      ? !value
      : (tool.inputSchema.properties?.[param]?.enum ?? choices).find(
          (choice) => choice !== "" && !isSameValue(choice, value),
        );

  for (const [param, field] of Object.entries(fields)) {
    // An address that the form already holds may be the one that the account signs in with.
    const isOptional = !tool.inputSchema.required?.includes(param) && Object.keys(input).length > 1;
    if (isOptional && /^\S+@\S+\.\S+$/.test(String(field.value))) delete input[param];
    if (!(param in input)) continue;
    previous[param] = field.value;
    if (input[param] === "*") input[param] = another(param, field) ?? field.value;
  }
  if (tool.drive?.row) input["key"] = key;
  const token = tool.mutating ? addToken(tool, fields, input) : "";

  const set = Object.entries(fields).filter(([param]) => param in input);
  if (set.every(([param, field]) => isSameValue(input[param], field.value))) {
    const [param, field] = set.find((entry) => another(...entry) !== undefined) ?? [];
    if (param && field) input[param] = another(param, field);
  }
  return { input, previous, token };
}
