// toolsweep's checks, as somebody who knows the app would write them for Playwright. Nothing sleeps.
/* global document */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

const manifest = JSON.parse(readFileSync(`${process.env.BENCH_FOLDER}/app/.webmcpify/manifest.json`, "utf8"));
export const TOOLS = manifest.tools.filter((tool) => !tool.gate);
export const ROUTES = [...new Set(TOOLS.map((tool) => tool.route))];
export const isFor = (tool, role) => tool.auth === "session" || tool.auth.includes(`role:${role}`);

const untilRegistered = (page, name, wanted = true) =>
  page.waitForFunction(
    async ([name, wanted]) => {
      const has = async () => (await document.modelContext.getTools()).some((tool) => tool.name === name);
      while ((await has()) !== wanted) await new Promise((resolve) => setTimeout(resolve, 5));
      return true;
    },
    [name, wanted],
  );

/** Gives the tool's answer, and the writes that it caused. */
async function call(page, { id }, input) {
  const writes = [];
  const record = (request) => request.method() !== "GET" && writes.push(request);
  await untilRegistered(page, id);
  page.on("request", record);
  const answer = await page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
      return document.modelContext.executeTool(tool, input);
    },
    [id, input],
  );
  page.off("request", record);
  return { ...JSON.parse(answer), writes };
}

async function expectWrite(page, tool, input) {
  const { status, writes } = await call(page, tool, input);
  expect(status).toBe("ok");
  expect(writes.map((write) => write.method())).toEqual([tool.effects[0].method]);
  expect((await writes[0].response()).ok()).toBe(true);
}

async function reload(page) {
  await page.reload();
  await expect(page.getByRole("table")).toBeVisible();
}

const rowWith = (page, text) => page.getByRole("row").filter({ hasText: text });
const inputOf = (tool) => (tool.drive.row ? { key: "B-grade" } : tool.examples.valid);

export async function checkAbsent(page, tool) {
  // Tools register together, so once one that everybody has is there, this one would be.
  await untilRegistered(page, TOOLS.find((each) => each.route === tool.route && each.auth === "session").id);
  await untilRegistered(page, tool.id, false);
}

export async function checkContract(page, tool) {
  await untilRegistered(page, tool.id);
  const registered = await page.evaluate(async (name) => {
    const { inputSchema, annotations } = (await document.modelContext.getTools()).find((each) => each.name === name);
    return { inputSchema, annotations };
  }, tool.id);
  expect(registered.inputSchema).toEqual(tool.inputSchema);
  expect(registered.annotations).toMatchObject(tool.annotations);
}

/** The tools leave with their route, and return with it. */
export async function checkRoute(page, tools) {
  await page.getByRole("link", { name: "Home" }).click();
  for (const { id } of tools) await untilRegistered(page, id, false);
  await page.goBack();
  for (const { id } of tools) await untilRegistered(page, id);
}

export async function checkInvalid(page, tool) {
  const storage = () => page.evaluate(() => JSON.stringify(localStorage));
  const before = await storage();
  expect(await call(page, tool, tool.examples.invalid)).toMatchObject({ status: "invalid", writes: [] });
  expect(await storage()).toBe(before);
}

export async function checkServerError(page, tool) {
  await page.route("**/api/**", (route) =>
    route.request().method() === "GET" ? route.fallback() : route.fulfill({ status: 500, json: {} }),
  );
  expect((await call(page, tool, inputOf(tool))).status).toBe("failed");
  await page.unrouteAll();
}

async function checkList(page, tool) {
  const { rows, ...rest } = await call(page, tool, {});
  expect(rest).toMatchObject({ status: "ok", writes: [] });
  const titles = await page.locator("tbody td:first-child").allTextContents();
  expect(rows.map(({ cells }) => cells.Title)).toEqual(titles);
}

async function checkRead(page, tool) {
  expect(await call(page, tool, tool.examples.valid)).toMatchObject({ status: "ok", writes: [] });
  await expect(rowWith(page, "B-grade")).toHaveCount(0);
  // Takes the search or the filter back, for whatever is checked next on this page.
  await page.goBack();
  await expect(rowWith(page, "B-grade")).toHaveCount(1);
}

async function checkClient(page, tool) {
  expect(await call(page, tool, {})).toMatchObject({ status: "ok", writes: [] });
  await expect(page.getByRole("table")).toHaveClass("compact");
  await page.getByRole("button", { name: "Compact" }).click();
  await expect(page.getByRole("table")).toHaveClass("roomy");
}

/** Each gives the input, a locator that matches only while the effect is there, and the way back. */
const WRITES = {
  remove(page, token) {
    const sign = rowWith(page, token);
    return { input: { title: token }, sign, undo: () => sign.getByRole("button", { name: "Delete" }).click() };
  },
  repeat(page) {
    const sign = rowWith(page, "B-grade").getByRole("button", { pressed: true });
    return { input: { key: "B-grade" }, sign, undo: () => sign.click() };
  },
  async restore(page, token) {
    const previous = await page.getByLabel("Notice").inputValue();
    const undo = async () => {
      await page.getByLabel("Notice").fill(previous);
      await page.getByRole("button", { name: "Save" }).click();
    };
    return { input: { notice: token }, sign: page.getByText(token), undo };
  },
};

async function checkWrite(page, tool) {
  const { input, sign, undo } = await WRITES[tool.undo.kind](page, randomUUID().slice(0, 8));
  await expectWrite(page, tool, input);
  await expect(sign).toHaveCount(1);
  await reload(page);
  await expect(sign).toHaveCount(1);
  await Promise.all([page.waitForResponse((response) => response.request().method() !== "GET"), undo()]);
  await reload(page);
  await expect(sign).toHaveCount(0);
}

export function checkValid(page, tool) {
  if (tool.drive.read) return checkList(page, tool);
  return { false: checkRead, client: checkClient, server: checkWrite }[tool.mutating](page, tool);
}
