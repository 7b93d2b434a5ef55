import type { Rule } from "../../lib/model/finding.js";

export const RULES = {
  "missing-file": {
    severity: "error",
    summary: "A (tested: …) marker names a file that is not tracked.",
    why: "The promise looks guarded, while its test has moved or is gone.",
    mend: "Name the test's new file, or mark the promise (untested).",
  },
  "missing-test": {
    severity: "error",
    summary: "A (tested: …) marker names a test that its file does not hold, or a file that holds no test.",
    why: "The promise looks guarded, while its test was renamed or deleted.",
    mend: "Name the test as it is now called, or mark the promise (untested).",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
