// What is said about one tool, top to bottom.
import { h, icon, keyHint, prose, type Child, type Icon } from "./dom.js";
import { riskTag, statusTag } from "./labels.js";
import { asObject, schemaView } from "./schema.js";
import type { Detail } from "./types.js";

/** A longer fact gets a line of its own. */
const LONG_FACT = 40;

export function callout(tone: string, symbol: Icon, title: string, ...body: Child[]): HTMLElement {
  return h("div", `callout ${tone}`, icon(symbol), h("div", {}, h("b", {}, title), body));
}

function paragraph(text: string): Child {
  return text && h("p", {}, prose(text));
}

function failureCallout({ id, seal, lastFailure }: Detail): Child {
  if (!lastFailure) return null;
  const { check, diagnosis, detail, role, hasScreenshot } = lastFailure;
  const address = `api/screenshot?${new URLSearchParams({ id, seal })}`;
  return callout(
    "failed", "alert", `It did not pass “${check}”${role && ` as ${role}`}${diagnosis && `: ${diagnosis}`}`,
    paragraph(detail),
    hasScreenshot && h("a", { href: address, target: "_blank" }, h("img", { src: address, alt: "The page when it failed" })),
  );
}

function callouts(tool: Detail): Child {
  const { approval, findings, gate, notes, unwired } = tool;
  return [
    findings.length > 0 &&
      callout("failed", "alert", "It fails the security checklist, and cannot be approved", h("ul", {}, findings.map((text) => h("li", {}, prose(text))))),
    gate && callout("gated", "lock", `Withheld behind the ${gate} gate`, paragraph(notes.replace(/^Withheld behind the \w+ gate: it/, "It"))),
    failureCallout(tool),
    unwired && callout("skipped", "dash", "A person must wire it", paragraph(unwired)),
    approval && (approval.note || approval.liftedGate) &&
      callout("approved", "tick", `Approved on ${approval.at}`, paragraph(approval.note),
        paragraph(approval.liftedGate && `Gate lifted: ${approval.liftedGate}`),
        paragraph(approval.productionSideEffect && `Allowed once on production: ${approval.productionSideEffect}`)),
  ];
}

function facts(entries: [name: string, value: Child][]): HTMLElement {
  return h("dl", "facts", entries.map(([name, value]) => {
    const text = h("dd", {}, value);
    return value && h("div", { class: text.textContent.length > LONG_FACT && "wide" }, h("dt", {}, name), text);
  }));
}

function audience(auth: string[]): string {
  const names: Record<string, string> = { none: "Everyone", session: "Anyone signed in" };
  return auth.map((word) => names[word] ?? word.replace(/^role:/, "")).join(", ");
}

function securityView(tool: Detail): Child {
  const hints = Object.entries(asObject(tool.annotations)).filter(([, value]) => value === true);
  const writes = tool.risk === "server";
  return [
    !tool.findings.length &&
      h("p", "passed", icon("shield"), "It passes the checklist: no secret, no parameter that its form lacks, honest hints."),
    facts([
      ["Hints to agents", hints.map(([name]) => name).join(", ") || "None"],
      ["Last click", tool.risk !== "read-only" && (tool.fillOnly ? "The user’s: it only fills in" : "The tool’s: it submits by itself")],
      ["Test write", writes && (tool.disposableData ? "Allowed: the data is disposable" : "Not without disposable data or a production effect")],
      ["Cleanup", tool.cleanup],
    ]),
  ];
}

function resultsView({ results }: Detail): Child {
  const tones = { passed: "verified", absent: "rejected", failed: "failed" };
  return h("table", "parameters", h("tbody", {}, results.map(({ role, outcome, checks, unproven }) =>
    h("tr", {}, h("th", { scope: "row" }, role), h("td", {}, h("span", `tag ${tones[outcome]}`, outcome)),
      h("td", {}, checks.join(", "), unproven.map((text) => h("p", "hint", `Not shown: ${text}`)))),
  )));
}

function part(title: string, body: Child): HTMLElement {
  return h("section", {}, h("h3", {}, title), body);
}

/** `slots` are filled later, from the code as it is now. */
export function toolPage(tool: Detail, slots: { chain: HTMLElement; patch: HTMLElement }, edit: () => void): Child {
  return [
    h("header", {},
      h("h2", { id: "tool-name" }, tool.id),
      h("div", "tags", riskTag(tool.risk), statusTag(tool.status)),
      h("button", { class: "quiet", click: edit, "aria-keyshortcuts": "e" }, "Edit", keyHint("e"))),
    h("p", "description", tool.description),
    callouts(tool),
    facts([
      ["Reaches", tool.reaches && h("code", {}, tool.reaches)],
      ["Route", tool.route && h("code", {}, tool.route)],
      ["Offered to", audience(tool.auth)],
      ["The crawl saw it as", tool.seenBy],
      ["The crawl missed it as", tool.notSeenBy],
      ["Area", `${tool.app} / ${tool.area}`],
      ["Served by", tool.bridged && "The edge bridge, without the patch"],
      ["Owners", tool.owners.join(", ")],
      ["Kind", `${tool.kind}, priority ${tool.priority}`],
    ]),
    !tool.gate && tool.notes && h("p", "hint", prose(tool.notes)),
    tool.results.length > 0 && part("By role", resultsView(tool)),
    part("Input", schemaView(tool.inputSchema, tool.example)),
    part("From element to request", slots.chain),
    part("Patch", slots.patch),
    part("Security", securityView(tool)),
  ];
}
