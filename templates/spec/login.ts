import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Browser } from "@playwright/test";

import { repository, runCommand, type Site } from "./server.js";
import { Tab } from "./tab.js";
import type { Login } from "./types.js";

// ---- Roles

interface LoginSigns {
  showsForm: boolean;
  asksForPassword: boolean;
}

function storageStateOf(site: Site, { command, storageState, steps }: Login): object | undefined {
  const folder = mkdtempSync(join(tmpdir(), "webmcp-"));
  const file = join(folder, "state.json");
  try {
    const printed = command && runCommand(site, command, { TOOLSWEEP_STORAGE_STATE: file });
    const named = existsSync(file) ? file : storageState && join(repository(), storageState);
    const text = named ? readFileSync(named, "utf8") : /^\{[^]*/m.exec(printed ?? "")?.[0];
    if (steps && !/"(cookies|origins)"/.test(text ?? "")) return undefined;
    try {
      return JSON.parse((text ?? "").trim()) as object;
    } catch {
      // The parser's own message would quote it.
      throw new Error("The login's storage state is not JSON");
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function takeSteps(tab: Tab, steps: Record<string, string>[]): Promise<void> {
  const attempt = (verb: string, target: string, value = "") =>
    tab.ask<boolean>("loginStep", verb, target, value);
  if (!steps[0]?.["goto"]) await tab.load("/");
  for (const [index, { goto, env, value, ...step }] of steps.entries()) {
    if (goto) {
      await tab.load(goto);
      continue;
    }
    if (env && !process.env[env]) throw new Error(`Set the environment variable ${env}`);
    const verb = ["fill", "submit", "click", "waitFor"].find((each) => step[each]) ?? "";
    const text = (env ? process.env[env] : value)?.replace(/[\r\n]+$/, "");
    const take = () => attempt(verb, step[verb] ?? "", text);
    const filled = verb === "fill" && steps[index - 1]?.["fill"];
    let done = await take();
    // Some forms show their next field only once the first has been sent.
    if (!done && filled) await attempt("continue", filled);
    done ||= await tab.until(take, 15_000);
    if (!done) throw new Error(`Login step ${index + 1} found no "${step[verb]}"`);
    if (verb !== "fill") await tab.settle();
  }
  if (!steps.at(-1)?.["waitFor"] && !(await tab.until(() => attempt("leave", ""), 5000)))
    throw new Error("After the last step a login is still asked for");
}

/** One tab for each role, which signs in once, and again when the login has expired. */
export class Roles {
  private readonly browser: Browser;
  private readonly site: Site;
  private readonly tabs = new Map<string | null, Tab>();

  constructor(browser: Browser, site: Site) {
    this.browser = browser;
    this.site = site;
  }

  /** The role's tab, with the page at `place` freshly loaded. */
  async open(role: string | null, place: string): Promise<Tab> {
    const known = this.tabs.get(role);
    await known?.load(place);
    if (known && role === null) return known;
    if (known && !known.wasUnauthorized && !(await this.asksForLogin(known, place))) return known;

    await this.forget(role);
    const login = role === null ? undefined : (this.site.app.logins[role] ?? {});
    const tab = await Tab.open(this.browser, this.site, login && storageStateOf(this.site, login));
    try {
      if (login?.steps) await takeSteps(tab, login.steps);
      await tab.load(place);
      // Steps have been seen to work, and some apps answer so when the role is not enough.
      if (login && !login.steps && (await this.asksForLogin(tab, place)))
        throw new Error(`The storage state does not sign ${role} in`);
    } catch (error) {
      // Playwright would attach the page to its report, with what was typed into it.
      await tab.page.context().close();
      throw error;
    }
    this.tabs.set(role, tab);
    return tab;
  }

  async close(): Promise<void> {
    for (const role of this.tabs.keys()) await this.forget(role);
  }

  private async forget(role: string | null): Promise<void> {
    await this.tabs.get(role)?.page.context().close();
    this.tabs.delete(role);
  }

  private async asksForLogin(tab: Tab, place: string): Promise<boolean> {
    if (tab.status === 401) return true;
    const { showsForm, asksForPassword } = await tab.ask<LoginSigns>("loginSigns", "");
    return showsForm || (asksForPassword && tab.placeOf() !== place);
  }
}

/** Keeps the values of the logins' variables out of a message that quotes the page. */
export function hideSecrets(site: Site, message: string): string {
  for (const { env } of Object.values(site.app.logins).flatMap(({ steps }) => steps ?? [])) {
    const value = env && process.env[env];
    if (!value) continue;
    const forms = [value, value.toLowerCase(), JSON.stringify(value).slice(1, -1)];
    forms.push(encodeURIComponent(value), new URLSearchParams({ value }).toString().slice(6));
    for (const form of forms) message = message.replaceAll(form, () => `$${env}`);
  }
  return message;
}
