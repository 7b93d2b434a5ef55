import type { Rule } from "../../lib/model/finding.js";

export const rules = {
  term: {
    severity: "error",
    summary: "A text or a path holds a term that hygiene.yaml denies.",
    why: "An old name or an internal reference comes back with every paste, unless something looks for it.",
    mend: "remove or replace it",
  },
  "private-term": {
    severity: "error",
    summary: "A text or a path holds a term of the untracked .hygiene-denylist.",
    why: "A client's or a person's name cannot be taken back once it is pushed.",
    mend: "remove or replace it, also in the commits that are not yet pushed",
  },
  "tracked-list": {
    severity: "error",
    summary: ".hygiene-denylist is tracked.",
    why: "It lists exactly what must not be published.",
    mend: "run `git rm --cached .hygiene-denylist`, and add the name to .gitignore",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof rules;
