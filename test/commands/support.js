import assert from "node:assert/strict";
import { dedent, expectFindings } from "../support/expect.js";
import { createRepo } from "../support/sandbox.js";

/** Each key of `programs` is a program's name and folder. Its files are the sources, but for its SPEC.md. */
function filesOf(programs) {
  const entries = Object.entries(programs);
  const config = entries.map(([name]) => `  ${name}: { sources: [${name}], spec: ${name}/SPEC.md }\n`).join("");
  const files = entries.flatMap(([name, own]) =>
    Object.entries({ "SPEC.md": "# Spec\n", ...own }).map(([path, text]) => [`${name}/${path}`, dedent(text)]),
  );
  return { "hygiene.yaml": `commands:\n${config}`, ...Object.fromEntries(files) };
}

/** Checks many programs in one run, for the findings that are marked in their files. */
export function expectPrograms(programs, { notChecked = 0 } = {}) {
  const { report } = expectFindings("commands", filesOf(programs));
  assert.equal(report.checks[0].notChecked, notChecked);
}

/** The sorted commands of each program that need a promise, all of which must have been traced. */
export function commandsOf(programs) {
  const { checks, findings } = createRepo(filesOf(programs)).report(["commands"]);
  assert.deepEqual([checks[0].status, checks[0].notChecked], ["failed", 0], checks[0].reason);
  const found = Object.fromEntries(Object.keys(programs).map((name) => [name, []]));
  for (const [program, ...words] of findings.map(({ subject }) => subject.split(" "))) {
    found[program].push(words.join(" "));
    found[program].sort();
  }
  return found;
}
