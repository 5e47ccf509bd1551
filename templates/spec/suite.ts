import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { expect, test } from "@playwright/test";

import { endsWithPattern, expectContract } from "./contract.js";
import { hideSecrets, Roles } from "./login.js";
import { startApp, type Site } from "./server.js";
import type { Tab } from "./tab.js";
import { Trial } from "./trial.js";
import type { App, Tool, Visit } from "./types.js";

// ---- The tests

const PAGES_TO_TRY = 3;
const BROWSERS = ["chromium-headless-shell", "chrome-headless-shell", "chromium", "google-chrome"];

function findBrowser(): string | undefined {
  const folders = process.env["PATH"]?.split(delimiter) ?? [];
  const programs = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env["WEBMCP_BROWSER"] || programs.find((program) => existsSync(program));
}

/** One tool as one role. */
class Check {
  private readonly roles: Roles;
  private readonly site: Site;
  private readonly tool: Tool;
  private readonly visit: Visit;
  /** What has to be taken back afterwards, last first. */
  private readonly undos: (() => Promise<unknown>)[] = [];

  constructor(roles: Roles, site: Site, tool: Tool, visit: Visit) {
    this.roles = roles;
    this.site = site;
    this.tool = tool;
    this.visit = visit;
  }

  async run(): Promise<void> {
    // The first failure is the one to report, and each cleanup runs regardless.
    const errors: unknown[] = [];
    const note = (error: unknown) => errors.push(error);
    await this.checkTool().catch(note);
    for (const undo of this.undos) await test.step("cleanup", undo).catch(note);
    if (errors.length > 0) throw errors[0];
  }

  private async checkTool(): Promise<void> {
    const { tool, visit } = this;
    const tab = await this.findTool();
    const registered = tab.tools.get(tool.id);
    if (!registered && visit.presence !== "required") {
      // A broken page has no tools either.
      const { blank } = await tab.ask<{ blank: boolean }>("overview");
      expect(tab.status >= 400 ? tab.status < 500 : !blank, "the page works").toBe(true);
      return test.skip(visit.presence === "optional", "This role is not offered the tool.");
    }
    if (visit.presence === "forbidden")
      throw new Error(`${tool.id} is on ${tab.placeOf()} for a role that must not have it`);
    if (!registered) {
      const why = tool.drive && (await tab.ask<{ reason: string }>("whyUnavailable", tool.drive));
      throw new Error(`${tool.id} is not on ${tab.placeOf()}. ${why?.reason ?? ""}`);
    }
    await test.step("schema and annotations", () => expectContract(tool, registered));

    const trial = new Trial(tab, tool);
    if (tool.examples.invalid)
      await test.step("refuses the invalid example", () => trial.refusesInvalidExample());
    if (tool.drive?.read) return test.step("reads the page", () => trial.readsWhatThePageShows());
    if (tool.mutating !== "server") {
      await this.keepStorage(tab);
      return test.step("changes the page and sends nothing", () => trial.changesOnlyTheBrowser());
    }
    if (!tool.leavesLastClick && !tool.expect?.navigation) {
      const place = tab.placeOf();
      await test.step("reports a server error", () => trial.reportsServerError());
      await this.roles.open(visit.role, place);
    }
    test.skip(!this.site.isDisposable, "Its write is not sent: the data is not disposable.");
    this.undos.unshift(() => trial.cleanUp());
    await test.step("writes once, and the change lasts", () => trial.writesOnceAndItLasts());
  }

  /** The role's tab, on a page that has the tool if there is one. */
  private async findTool(): Promise<Tab> {
    const { tool, visit, site } = this;
    let tab = await this.search(tool, visit.place);
    const creator = site.app.tools.find(({ id }) => id === tool.needs);
    if (creator && !tab?.tools.has(tool.id) && (creator.mutating !== "server" || site.isDisposable)) {
      const other = await this.search(creator);
      if (other?.tools.has(creator.id)) {
        const trial = new Trial(other, creator);
        if (creator.mutating === "server") this.undos.unshift(() => trial.cleanUp());
        else await this.keepStorage(other);
        await test.step(`makes a record with ${creator.id}`, () => trial.makeRecord());
        const isThere = await other.until(() => other.tools.has(tool.id), 1000);
        tab = isThere ? other : await this.search(tool);
      } else if (tab) tab = await this.search(tool, visit.place);
    }
    const reason = `No link leads to ${tool.routes[0]}. Add test data, or routeParams.`;
    test.skip(!tab && visit.presence !== "required", reason);
    if (!tab) throw new Error(reason);
    return tab;
  }

  private async search(tool: Tool, hint?: string): Promise<Tab | undefined> {
    const patience = this.visit.presence === "required" ? 2500 : 800;
    const tried = new Set<string>();
    let tab: Tab | undefined;
    for (const route of hint ? [hint, ...tool.routes] : tool.routes) {
      for (const place of await this.placesOf(route, tool.linkedFrom)) {
        if (tried.has(place)) continue;
        tried.add(place);
        const opened = (tab = await this.roles.open(this.visit.role, place));
        if (await opened.until(() => opened.tools.has(tool.id), patience)) return tab;
      }
    }
    return tab;
  }

  /** A parameter takes its value from routeParams, or else from links on the pages above it. */
  private async placesOf(route: string, linkedFrom: string[] = []): Promise<string[]> {
    const params = this.site.app.routeParams ?? {};
    const pattern = route
      .replace(/:(\w+)\??/g, (whole, name: string) => String(params[name] ?? whole))
      .replace(/\/(:\w+\?|\*)/g, "");
    const [, head, tail] = /^(.*:[^/]+)(.*)$/.exec(pattern) ?? [];
    if (!head) return [pattern || "/"];

    const depth = head.split("/").length;
    const above = head.split("/").map((_, at, parts) => parts.slice(0, at).join("/") || "/");
    for (const parent of new Set([...above.reverse(), ...linkedFrom])) {
      for (const place of await this.placesOf(parent)) {
        const tab = await this.roles.open(this.visit.role, place);
        const { links } = await tab.ask<{ links: string[] }>("overview");
        const heads = links
          .filter((link) => link.startsWith("http"))
          .map((link) => tab.placeOf(link).split("/").slice(0, depth).join("/"))
          .filter((link) => link.split("/").length === depth && endsWithPattern(link, head))
          .filter((link) => !/\/(new|create|(log|sign).?out|delete|remove)[^/]{0,4}$/i.test(link));
        if (heads[0]) return Array.from(new Set(heads), (each) => each + tail).slice(0, PAGES_TO_TRY);
      }
    }
    return [];
  }

  /** The next test shares the tab, and must not meet a remembered filter or setting. */
  private async keepStorage(tab: Tab): Promise<void> {
    const context = tab.page.context();
    const saved = await tab.ask<object>("saveOrigin");
    const cookies = await context.cookies();
    this.undos.unshift(async () => {
      // Away from the app, which may save its state as it unloads.
      const empty = new URL("/.webmcp-empty-page", tab.site.baseUrl).href;
      await tab.page.route(empty, (route) => route.fulfill({ contentType: "text/html" }));
      await tab.page.goto(empty);
      await tab.page.unrouteAll();
      await tab.act("restoreOrigin", saved);
      await context.clearCookies();
      await context.addCookies(cookies);
    });
  }
}

export function describeApps(apps: App[]): void {
  const executablePath = findBrowser();
  test.use({
    browserName: "chromium",
    launchOptions: {
      args: ["--enable-features=WebMCP", "--host-resolver-rules=MAP *.invalid ~NOTFOUND"],
      ...(executablePath && { executablePath }),
    },
    // These would record what a login types, and its cookies.
    trace: "off",
    video: "off",
  });
  // In order, so that no write disturbs another test, and once, so that none is repeated.
  test.describe.configure({ mode: "default", retries: 0, timeout: 240_000 });

  for (const app of apps) {
    test.describe(app.name, () => {
      let site: Site;
      let roles: Roles;
      test.beforeAll(async ({ browser }) => {
        test.setTimeout(240_000);
        site = await startApp(app);
        roles = new Roles(browser, site);
      });
      test.afterAll(async () => {
        await roles?.close();
        await site?.stop();
      });

      for (const tool of app.tools) {
        for (const visit of tool.visits) {
          const verb = visit.presence === "forbidden" ? "is absent for" : "works for";
          test(`${tool.id} ${verb} ${visit.role ?? "a visitor"}`, async () => {
            test.skip(!!tool.skip, tool.skip);
            await new Check(roles, site, tool, visit).run().catch((error: Error) => {
              error.message = hideSecrets(site, error.message);
              error.stack = hideSecrets(site, error.stack ?? "");
              throw error;
            });
          });
        }
      }
    });
  }
}
