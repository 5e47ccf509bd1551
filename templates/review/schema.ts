// A tool's input. A manifest may hold any JSON there, so nothing is taken for granted.
import { h, type Child } from "./dom.js";

export function asObject(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

function parameterLine(name: string, schema: unknown, isRequired: boolean): HTMLElement {
  const { type, description, ...rules } = asObject(schema);
  const ruleTags = Object.entries(rules).map(([rule, value]) =>
    h("span", "rule", `${rule} `, h("b", {}, Array.isArray(value) ? value.map(asText).join(" | ") : asText(value))),
  );
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("code", {}, name)),
    h("td", "type", asText(type), isRequired && h("span", "required", " required")),
    h("td", {}, asText(description), ruleTags.length > 0 && h("div", {}, ruleTags)),
  );
}

export function schemaView(inputSchema: unknown, example: unknown): Child {
  const { properties, required } = asObject(inputSchema);
  const lines = Object.entries(asObject(properties)).map(([name, schema]) =>
    parameterLine(name, schema, Array.isArray(required) && required.includes(name)),
  );
  const headings = h("tr", {}, ["Name", "Type", "Meaning"].map((name) => h("th", { scope: "col" }, name)));
  return [
    lines.length ? h("table", "parameters", h("thead", "unseen", headings), h("tbody", {}, lines)) : h("p", "hint", "It takes no input."),
    h("details", "more", h("summary", {}, "The JSON Schema, and the input that verification sends"),
      h("pre", "listing json", JSON.stringify({ inputSchema, example }, null, 2))),
  ];
}
