import assert from "node:assert/strict";
import { expectFindings } from "../support/expect.js";

/**
 * Checks many programs in one run. Each key of `programs` is a program's name and folder; its files are the sources,
 * but for its SPEC.md. Returns the report.
 */
export function expectPrograms(programs, { notChecked = 0 } = {}) {
  const entries = Object.entries(programs);
  const config = entries.map(([name]) => `  ${name}: { sources: [${name}], spec: ${name}/SPEC.md }\n`).join("");
  const files = entries.flatMap(([name, own]) => Object.entries(own).map(([path, text]) => [`${name}/${path}`, text]));
  const { report, repo } = expectFindings("commands", {
    "hygiene.yaml": `commands:\n${config}`,
    ...Object.fromEntries(files),
  });
  assert.equal(
    report.checks[0].notChecked,
    notChecked,
    notChecked === report.checks[0].notChecked ? "" : repo.hygiene(["commands", "--verbose"]).output,
  );
  return report;
}
