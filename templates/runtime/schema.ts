/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import type { Input, InputSchema, PropertySchema } from "./types.js";

const FORMATS: Record<string, RegExp> = {
  email: /^[^\s@]+@[^\s@]+$/,
  uri: /^[a-z][a-z\d+.-]*:\S+$/i,
  date: /^\d{4}-\d\d-\d\d$/,
};

function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "number") return Number.isFinite(value);
  return typeof value === type;
}

function matchesPattern(text: string, pattern: string): boolean {
  // A pattern copied from a regular expression literal may be valid in only one of the two modes.
  try {
    return new RegExp(pattern, "u").test(text);
  } catch {
    return new RegExp(pattern).test(text);
  }
}

function valueProblem(value: unknown, schema: PropertySchema): string | undefined {
  const { type, pattern, format = "", minLength = 0, maxLength = Infinity } = schema;
  const { minimum = -Infinity, maximum = Infinity } = schema;
  if (type && !hasType(value, type)) return `must be of type ${type}`;
  if (schema.enum && !schema.enum.includes(value))
    return `must be one of ${schema.enum.join(", ")}`;
  if (typeof value === "number") {
    if (value < minimum) return `must be at least ${minimum}`;
    if (value > maximum) return `must be at most ${maximum}`;
  }
  if (typeof value === "string") {
    const length = Array.from(value).length;
    if (length < minLength) return `must be at least ${minLength} long`;
    if (length > maxLength) return `must be at most ${maxLength} long`;
    if (pattern && !matchesPattern(value, pattern)) return `must match ${pattern}`;
    if (FORMATS[format]?.test(value) === false) return `must be of type ${format}`;
  }
  return undefined;
}

/** Browsers pass a tool whatever the agent sent, so the schema is enforced here. */
export function inputProblems(input: unknown, schema: InputSchema): string[] {
  if (typeof input !== "object" || Array.isArray(input)) return ["the input must be an object"];
  const given = new Map(Object.entries(input as Input));
  const properties = new Map(Object.entries(schema.properties ?? {}));
  const problems = (schema.required ?? [])
    .filter((name) => !given.has(name))
    .map((name) => `${name} is required`);
  given.forEach((value, name) => {
    const property = properties.get(name);
    const problem = property ? valueProblem(value, property) : "is not a parameter";
    if (problem) problems.push(`${name} ${problem}`);
  });
  return problems;
}
