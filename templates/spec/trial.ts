import { expect, test } from "@playwright/test";

import { claimsSuccess, expectAnswer, expectNoWrite, expectOneWrite, statusOf } from "./contract.js";
import { fitExample, type Example, type Live } from "./example.js";
import { runCommand } from "./server.js";
import { identityOf, summaryOf, type Reply, type Tab, type View, type Writes } from "./tab.js";
import type { Tool, Values } from "./types.js";

// ---- Running a tool, and judging its effect by what the page and the network show

/** How long a tool that must not write is watched. Autosave usually waits up to a second. */
const LATE_WRITE_MS = 1300;
const MAX_PAGE_TURNS = 20;

/** How many more of each fact there are. Notices pass, and numbers count only if nothing else differs. */
function differences(before: string[], after: string[]): Map<string, number> {
  const count = (plain: (fact: string) => string) => {
    const counts = new Map<string, number>();
    for (const [facts, step] of [[after, 1], [before, -1]] as const)
      for (const fact of facts.filter((each) => !each.startsWith("notice:")).map(plain))
        counts.set(fact, (counts.get(fact) ?? 0) + step);
    return new Map(Array.from(counts).filter(([, difference]) => difference !== 0));
  };
  const inWords = count((fact) => fact.replace(/\d+/g, "0"));
  return inWords.size > 0 ? inWords : count((fact) => fact);
}

function shows({ facts }: View, token: string): boolean {
  return facts.some((fact) => fact.startsWith("text:") && fact.includes(token));
}

/** One tool on one page, as one role. */
export class Trial {
  private readonly tab: Tab;
  private readonly tool: Tool;
  private readonly place: string;
  private example: Example = { input: {}, previous: {}, token: "" };
  private live: Live = {};
  private before: View = { facts: [], stored: "" };
  private after = this.before;
  private placeAfter = "";
  private removersBefore = 0;
  private hasWritten = false;

  constructor(tab: Tab, tool: Tool) {
    this.tab = tab;
    this.tool = tool;
    this.place = tab.placeOf();
  }

  async refusesInvalidExample(): Promise<void> {
    const { tab, tool } = this;
    const { stored } = await this.look();
    const { result, writes } = await tab.observe("block", () =>
      tab.invoke(tool.id, tool.examples.invalid),
    );
    expectNoWrite(writes, "the invalid example");
    const isByRuntime = tool.drive && tool.kind !== "declarative";
    const refused = isByRuntime ? statusOf(result) === "invalid" : !claimsSuccess(tool, result);
    expect(refused, `the answer ${JSON.stringify(result.output)} is a refusal`).toBe(true);
    expect((await this.look()).stored === stored, "the storage is as before").toBe(true);
  }

  async readsWhatThePageShows(): Promise<void> {
    const { tab, tool } = this;
    const { result, writes } = await tab.observe("block", () => tab.invoke(tool.id, {}));
    expectNoWrite(writes, "a reading tool");
    expectAnswer(tab, tool, result);
    const { texts } = await tab.ask<{ texts: string[] }>("readShown", tool.drive);
    const plain = (text: unknown) => String(text).replace(/[\s\d]/g, "");
    const answer = result.output as { rows?: { text?: string; cells?: Values }[]; text?: string };
    const rows = answer.rows ?? [{ text: answer.text ?? "" }];
    const shown = answer.rows ? texts.slice(0, 50) : [texts.join("")];
    expect(texts.join(""), "the text on the page").not.toBe("");
    expect(rows.length, "the rows in the answer").toBe(shown.length);
    for (const [at, { text = "", cells = {} }] of rows.entries()) {
      const parts = [text, ...Object.values(cells)];
      expect(parts.join("") === "", `row ${at + 1} is empty`).toBe(shown[at] === "");
      for (const part of parts) expect(plain(shown[at])).toContain(plain(part));
    }
  }

  async changesOnlyTheBrowser(): Promise<void> {
    const { tab, tool } = this;
    const { result, requests, writes } = await this.runValidExample("block");
    expectNoWrite(writes, tool.mutating ? "a client tool" : "a read-only tool");
    expectAnswer(tab, tool, result);
    // An error message is a change of the page too.
    const reads = requests.filter((each) => /document|fetch|xhr/.test(each.resourceType()));
    const answers = await Promise.all(reads.map((read) => read.response()));
    const isAnswered = !reads[0] || answers.some((answer) => answer && answer.status() < 400);
    expect(isAnswered, `${reads.map(summaryOf).join()} succeeded`).toBe(true);
    const hasStored = !!tool.mutating && this.after.stored !== this.before.stored;
    // The tab that is chosen already, or a button that refreshes, can only read again.
    const hasRead = !tool.mutating && !!this.live.showsTheSame && reads.length > 0;
    expect(this.hasPageChanged() || hasStored || hasRead, "the page has changed").toBe(true);
  }

  async reportsServerError(): Promise<void> {
    const { result, writes } = await this.runValidExample("fail");
    expect(writes.length, "the writes that it tried").toBeGreaterThan(0);
    const told = `the answer ${JSON.stringify(result.output)} to HTTP 500 claims success`;
    expect(claimsSuccess(this.tool, result), told).toBe(false);
  }

  async writesOnceAndItLasts(): Promise<void> {
    const { tab, tool } = this;
    const loaded = new Set(tab.loadRequests.map(identityOf));
    const { result, requests, writes } = await this.runValidExample("send");
    const { token, previous } = this.example;
    await expectOneWrite(tab, tool, writes, token);
    expectAnswer(tab, tool, result);

    const edits = tool.undo === "restore" && Object.values(previous).some((value) => value !== "");
    // A page that reads its list again after creating something expects to find it there.
    const rereads = requests.some((each) => !tab.isWrite(each) && loaded.has(identityOf(each)));
    const mustLast = token
      ? shows(this.after, token) || tool.expect?.shownOn || (tool.undo === "remove" && rereads)
      : (tool.drive?.row || tool.undo === "repeat") &&
        differences(this.before.facts, this.after.facts).size > 0;
    const isKept = (await this.countSigns()) > 0;
    if (edits || mustLast) expect(isKept, "the change is there after a reload").toBe(true);
    else expect(isKept || this.hasPageChanged(), "the page has changed").toBe(true);
  }

  /** For another tool's sake. */
  async makeRecord(): Promise<void> {
    const { result } = await this.runValidExample(this.tool.mutating === "server" ? "send" : "block");
    expectAnswer(this.tab, this.tool, result);
  }

  /** By the page's own controls if that works, else by the app's reset command. */
  async cleanUp(): Promise<void> {
    if (!this.hasWritten) return;
    const { site } = this.tab;
    const signs = await this.countSigns();
    // An effect that cannot be seen cannot be seen to go, and undoing blindly is one more write.
    const isUndone = signs > 0 && (await this.undoInPage());
    if (isUndone && (await this.countSigns()) < signs) return;
    if (site.app.resetCommand) runCommand(site, site.app.resetCommand);
    if (!isUndone && !site.app.resetCommand)
      test.info().annotations.push({ type: "left behind", description: `on ${this.place}` });
    else if (signs > 0) expect(await this.countSigns(), "signs after cleanup").toBeLessThan(signs);
  }

  private look(): Promise<View> {
    return this.tab.ask<View>("view");
  }

  /** Opens the way to the tool's fields, reads them and closes it again. */
  private async inspect(keys: unknown[]): Promise<Live> {
    const { tab, tool } = this;
    if (!tool.drive) return {};
    return (await tab.observe("block", () => tab.ask<Live>("inspect", tool.drive, keys))).result;
  }

  private rowKeys(): unknown[] {
    // The tool may have changed the text that names its row.
    return this.tool.drive?.row ? [this.example.input["key"], this.example.token] : [];
  }

  private async runValidExample(fate: Writes) {
    const { tab, tool } = this;
    this.live = await this.inspect([]);
    expect(this.live.problem, "what bars the way to its control").toBeUndefined();
    const { input } = (this.example = fitExample(tool, this.live));
    this.removersBefore = await tab.ask("countRemovers");
    this.before = await this.look();

    let call = () => tab.invoke(tool.id, input);
    if (tool.leavesLastClick) call = await this.fillIn(call);
    this.hasWritten ||= fate === "send";
    const run = await tab.observe(fate, call, fate === "block" ? LATE_WRITE_MS : 0);
    if (fate === "send" && !run.writes[0]) this.hasWritten = false;
    this.after = await this.look();
    this.placeAfter = tab.placeOf();
    return run;
  }

  /** Lets a tool fill in, which must send nothing, and returns what takes the last step. */
  private async fillIn(call: () => Promise<Reply>): Promise<() => Promise<Reply>> {
    const { tab, tool } = this;
    // A declarative call stays open until its form is submitted.
    const start = async () => {
      const reply = call();
      if (tool.kind !== "declarative") await reply;
      return { reply };
    };
    const { result, writes } = await tab.observe("block", start, LATE_WRITE_MS);
    expectNoWrite(writes, "a tool that only fills in");
    this.live.openedFacts = (await this.look()).facts;
    return async () => {
      const problem = await tab.act("finish", tool.drive, this.example.input).catch(() => null);
      expect(problem, "what stops the last step").toBeNull();
      return result.reply;
    };
  }

  private hasPageChanged(): boolean {
    // A menu that the tool opened and left open is no effect.
    const known = [this.before.facts, this.live.openedFacts].map((facts) => facts?.join("\n"));
    return this.placeAfter !== this.place || !known.includes(this.after.facts.join("\n"));
  }

  /** Reloads, and counts what is left of the effect: the token, or else the page's changes. */
  private async countSigns(): Promise<number> {
    const { token, previous } = this.example;
    await this.tab.load(this.place);
    const view = await this.look();
    if (token && (await this.findsInList(view))) return 1;
    const { fields = {} } = this.tool.undo === "restore" ? await this.inspect(this.rowKeys()) : {};
    const changed = Object.entries(fields).filter(([param, { value }]) =>
      token ? String(value).toLowerCase().includes(token) : param in previous && value !== previous[param],
    );
    // An app may go on to the page of what it has made.
    for (const other of token && !changed[0] ? [this.placeAfter, this.tool.expect?.shownOn] : []) {
      if (!other || other === this.place) continue;
      await this.tab.load(other);
      if (await this.findsInList(await this.look())) return 1;
    }
    const now = differences(this.before.facts, view.facts);
    const kept = Array.from(token ? [] : differences(this.before.facts, this.after.facts)).filter(
      ([fact, count]) => count * (now.get(fact) ?? 0) > 0,
    );
    return changed.length + kept.length;
  }

  /** Looks for the token in `view`, and then on the further pages of its list. */
  private async findsInList(view: View): Promise<boolean> {
    const { tab, tool } = this;
    for (let turns = 0; !shows(view, this.example.token); turns++) {
      if (tool.undo === "restore" || turns === MAX_PAGE_TURNS) return false;
      const earlier = view.facts.join("\n");
      // A link may take the page away before it can answer.
      await tab.observe("block", () => tab.act("turnPage").catch(() => true));
      view = await this.look();
      if (view.facts.join("\n") === earlier) return false;
    }
    return true;
  }

  /** False if the page offers no way. It must show the effect. */
  private async undoInPage(): Promise<boolean> {
    const { tab, tool } = this;
    const { token, previous } = this.example;
    if (tool.undo === "remove" ? !token : !tool.undo || !tool.drive) return false;
    const undo =
      tool.undo === "remove"
        ? tab.act<boolean>("removeEntry", token, this.removersBefore)
        : tab.act("perform", tool.drive, this.rowKeys(), previous).then((problem) => !problem);
    // If the control submitted a form, the page has gone before it could answer.
    const acted = await undo.catch(() => true);
    await tab.settle();
    return acted;
  }
}
