// One page for each role and route, which is loaded again only where a check is about a reload.
import { test } from "@playwright/test";

import { ROLES } from "../sections.js";
import { checkAbsent, checkContract, checkInvalid, checkRoute, checkServerError, checkValid } from "./checks.js";
import { isFor, ROUTES, TOOLS } from "./checks.js";
import { stateOf } from "./sign-in.js";

for (const role of ROLES) {
  test.describe(role, () => {
    test.use({ storageState: stateOf(role) });
    for (const route of ROUTES) {
      test(route, async ({ page }) => {
        const tools = TOOLS.filter((tool) => tool.route === route);
        const offered = tools.filter((tool) => isFor(tool, role));
        await page.goto(route);
        for (const tool of tools) await (isFor(tool, role) ? checkContract : checkAbsent)(page, tool);
        await checkRoute(page, offered);
        for (const tool of offered) {
          if (tool.examples.invalid) await checkInvalid(page, tool);
          if (tool.mutating === "server") await checkServerError(page, tool);
          await checkValid(page, tool);
        }
      });
    }
  });
}
