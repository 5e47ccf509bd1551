// The rest of the gate: what it still needs, the commit policy and the blockers.
import { sentence } from "./api.js";
import { send } from "./decisions.js";
import { byId, count, fieldOf, fillIfChanged, h, icon, number, prose, type Child } from "./dom.js";
import { countByStatus, on, store } from "./store.js";
import { complain, tell } from "./toasts.js";
import type { Overview, Policy } from "./types.js";

const form = byId<HTMLFormElement>("policy-form");

/** What the form was last filled from. */
let shown: Policy | undefined;

function fillForm({ policy, hasGit, hasPolicy }: Overview): void {
  if (JSON.stringify(policy) === JSON.stringify(shown)) return;
  shown = policy;
  form.reset();
  fieldOf(form, "commits").value = policy.commits ?? "";
  fieldOf(form, "commitState").checked = policy.commitState ?? false;
  fieldOf(form, "disposableData").checked = policy.disposableData;
  form.querySelector("[value=commit-per-batch]")?.toggleAttribute("disabled", !hasGit);
  const notes = [hasPolicy ? "" : "No policy is set yet.", hasGit ? "" : "This folder is not under git."];
  byId("policy-note").textContent = notes.join(" ");
}

async function save(was: Policy): Promise<void> {
  const policy = {
    commits: fieldOf(form, "commits").value,
    commitState: fieldOf(form, "commitState").checked,
    disposableData: fieldOf(form, "disposableData").checked,
  };
  const { refused } = await send({ action: "policy", policy, was });
  if (refused) complain(sentence(refused));
  else tell("Saved the policy.");
}

function readiness({ hasPolicy, next, phase, scope }: Overview, undecided: number): Child {
  const need = (isMet: boolean, text: Child) => h("li", isMet ? "verified" : "discovered", icon(isMet ? "tick" : "ring"), h("span", {}, text));
  if (phase === "detect" || phase === "inventory") return h("h2", {}, "The gate opens when the inventory has finished");
  const isReady = hasPolicy && undecided === 0;
  return [
    h("h2", {}, isReady ? "The gate is decided" : "What the gate still needs"),
    h("ul", "needs",
      need(undecided === 0, undecided ? h("a", { href: "#tools" }, `A decision on ${count(undecided, "tool")}`) : "Every tool is decided"),
      need(hasPolicy, hasPolicy ? "The commit policy is set" : "A commit policy")),
    isReady && next && h("p", {}, "Next, in your terminal: ", h("code", "command", next)),
    scope && h("p", "hint", scope),
  ];
}

function blockerLine(text: string): HTMLElement {
  const [, topic, rest] = /^\[([^\]]+)\] (.*)$/s.exec(text) ?? [text, "note", text];
  return h("li", {}, h("span", "tag skipped", topic), h("span", {}, prose(rest ?? "")));
}

function draw(): void {
  const { overview } = store;
  if (!overview) return;
  const { blockers } = overview;
  const undecided = countByStatus().discovered ?? 0;
  fillForm(overview);
  fillIfChanged(byId("readiness"), [overview, undecided], () => readiness(overview, undecided));
  fillIfChanged(byId("blockers"), blockers, () => [
    h("h2", {}, "Blockers"),
    blockers.length ? h("ul", "entries", blockers.map(blockerLine)) : h("p", "hint", "Nothing else needs a person."),
  ]);
  const badge = byId("blocker-count");
  badge.hidden = blockers.length === 0;
  fillIfChanged(badge, blockers.length, () => [number(blockers.length), h("span", "unseen", " blockers")]);
}

export function startPolicy(): void {
  on("rows", draw);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (shown) void save(shown);
  });
}
