// How statuses and risks are named and drawn, wherever they appear.
import { h, icon, type Icon } from "./dom.js";
import type { Risk, Row, Status } from "./types.js";

export type RiskClass = Risk | "gated";

export const RISKS: Record<RiskClass, string> = {
  "read-only": "Read-only",
  client: "Client",
  server: "Server",
  gated: "Gated",
};

export const STATUSES: Record<Status, { name: string; icon: Icon }> = {
  verified: { name: "Verified", icon: "shield" },
  integrated: { name: "Integrated", icon: "tick" },
  approved: { name: "Approved", icon: "tick" },
  failed: { name: "Failed", icon: "alert" },
  skipped: { name: "Skipped", icon: "dash" },
  rejected: { name: "Rejected", icon: "cross" },
  discovered: { name: "Undecided", icon: "ring" },
  unknown: { name: "Unknown", icon: "dash" },
};

export function riskOf(row: Row): RiskClass {
  return row.gate ? "gated" : row.risk;
}

export function riskTag(risk: RiskClass): HTMLElement {
  return h("span", `tag ${risk}`, RISKS[risk]);
}

export function statusTag(status: Status): HTMLElement {
  return h("span", `tag ${status}`, icon(STATUSES[status].icon), STATUSES[status].name);
}
