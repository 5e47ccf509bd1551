// The conventional layout: a test for each behaviour, and so a fresh page for each.
import { test } from "@playwright/test";

import { ROLES } from "../sections.js";
import { checkAbsent, checkContract, checkInvalid, checkRoute, checkServerError, checkValid } from "./checks.js";
import { isFor, TOOLS } from "./checks.js";
import { stateOf } from "./sign-in.js";

for (const role of ROLES) {
  for (const tool of TOOLS) {
    test.describe(`${tool.id} as ${role}`, () => {
      test.use({ storageState: stateOf(role) });
      test.beforeEach(({ page }) => page.goto(tool.route));
      if (!isFor(tool, role)) return test("is absent", ({ page }) => checkAbsent(page, tool));

      test("is registered on its route", async ({ page }) => {
        await checkContract(page, tool);
        await checkRoute(page, [tool]);
      });
      if (tool.examples.invalid) test("refuses the invalid example", ({ page }) => checkInvalid(page, tool));
      test("has its effect", ({ page }) => checkValid(page, tool));
      if (tool.mutating === "server") test("reports a server error", ({ page }) => checkServerError(page, tool));
    });
  }
}
