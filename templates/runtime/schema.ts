/* eslint-disable */
// Part of the toolsweep WebMCP runtime. MIT licence: see the header of webmcpify.

import { refuse, type Input, type InputSchema, type PropertySchema } from "./types.js";

const FORMATS: Record<string, RegExp> = {
  email: /^[^\s@]+@[^\s@]+$/,
  uri: /^[a-z][a-z\d+.-]*:\S+$/i,
  date: /^\d{4}-\d\d-\d\d$/,
};

function matchesPattern(text: string, pattern: string): boolean {
  // A pattern copied from a regular expression literal may be valid in only one of the two modes.
  try {
    return RegExp(pattern, "u").test(text);
  } catch {
    return RegExp(pattern).test(text);
  }
}

/** The first keyword of the schema that the value breaks. */
function brokenKeyword(value: unknown, schema: PropertySchema): string | undefined {
  const text = String(value);
  const { length } = Array.from(text);
  const tests: Record<string, (limit: never) => unknown> = {
    type: (type: string) => (type === "integer" ? Number.isInteger(value) : typeof value === type),
    enum: (options: unknown[]) => options.includes(value),
    minimum: (limit: number) => Number(value) >= limit,
    maximum: (limit: number) => Number(value) <= limit,
    minLength: (limit: number) => length >= limit,
    maxLength: (limit: number) => length <= limit,
    pattern: (pattern: string) => matchesPattern(text, pattern),
    format: (format: string) => FORMATS[format]?.test(text),
  };
  return Object.keys(schema).find(
    (keyword) => tests[keyword]?.(schema[keyword] as never) === false,
  );
}

/** Browsers pass a tool whatever the agent sent, so the schema is enforced here. */
export function checkInput(input: Input, { properties = {}, required = [] }: InputSchema): void {
  const given = Object.keys(input);
  const problems = required
    .filter((name) => !given.includes(name))
    .map((name) => `${name} is required`);
  for (const name of given) {
    const schema = Object.keys(properties).includes(name) && properties[name];
    const keyword = schema && brokenKeyword(input[name], schema);
    if (!schema) problems.push(`${name} is not a parameter`);
    else if (keyword) problems.push(`${name} must satisfy ${keyword}: ${schema[keyword]}`);
  }
  if (problems[0]) refuse("invalid", `${problems.join("; ")}.`);
}
