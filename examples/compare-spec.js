// Usage: compare-spec.js MANIFEST REPORT
// Compares Playwright's JSON report of the generated spec with toolsweep's own verdicts, for each tool
// and role. Fails on any difference.
import { readFileSync } from "node:fs";

const [manifest, report] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));

const testsOf = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(testsOf)];
const outcomes = new Map(testsOf(report).map(({ title, tests }) => [title, tests[0].results[0]]));

let differences = 0;
for (const { id, verifiedAgainst } of manifest.tools.filter((tool) => tool.status === "verified")) {
  const titles = [
    ...verifiedAgainst.passes.map(({ role }) => `${id} works for ${role ?? "a visitor"}`),
    ...verifiedAgainst.absentFor.map((role) => `${id} is absent for ${role ?? "a visitor"}`),
  ];
  for (const title of titles) {
    const { status = "no such test", error } = outcomes.get(title) ?? {};
    outcomes.delete(title);
    console.log(`${status === "passed" ? "agree " : "DIFFER"}  ${title}`);
    if (status !== "passed") console.log(`        ${error?.message ?? status}`);
    differences += status === "passed" ? 0 : 1;
  }
}
for (const title of outcomes.keys()) console.log(`DIFFER  ${title}\n        toolsweep did not verify this`);
for (const { message } of report.errors) console.log(message);
process.exitCode = differences + outcomes.size + report.errors.length > 0 ? 1 : 0;
