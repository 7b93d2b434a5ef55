import type { Rule } from "../../lib/model/finding.js";

export const RULES = {
  "missing-promise": {
    severity: "error",
    summary: "A subcommand has no promise in its program's spec.",
    why: "Users cannot find it, and nothing says what it must keep doing.",
    mend: "Name it in a code span in a heading, list or table of the spec, or mark the command hidden.",
  },
  "missing-command": {
    severity: "error",
    summary: "The spec promises a subcommand that the sources do not define.",
    why: "Whoever follows the spec gets a usage error.",
    mend: "Rename the promise after its command, or remove it. If the word is an argument, write it as <argument>.",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
