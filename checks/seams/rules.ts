import type { Draft, Rule } from "../../lib/model/finding.js";

const outside = (summary: string, why: string): Rule => ({
  severity: "error",
  summary,
  why,
  mend: "Go through the seam's owner. If this file should own it too, add it to the seam's `owners` in hygiene.yaml.",
});

export const RULES = {
  import: outside(
    "A file imports a module that a seam keeps to its owners.",
    "A layer that anything may import can no longer be changed, replaced or tested alone.",
  ),
  api: outside(
    "A file uses an API that a seam keeps to its owners.",
    "A second place that asks the platform makes its own decision, and the two come to differ.",
  ),
  env: outside(
    "A file reads or sets an environment variable that a seam keeps to its owners.",
    "Each reader has its own default and its own validation, so one setting comes to mean several things.",
  ),
  text: outside(
    "A string holds text that a seam keeps to its owners.",
    "A copy of a path or a name is missed when the original changes.",
  ),
  program: outside(
    "A file runs a program that a seam keeps to its owners.",
    "A call from elsewhere bypasses the owner's fallbacks, and breaks where the program is absent.",
  ),
  "missing-owner": {
    severity: "error",
    summary: "An owner matches no file.",
    why: "The seam sends people to a file that is gone.",
    mend: "Name the file that owns the seam today. `owners: []` means that nobody may use it.",
  },
  "idle-owner": {
    severity: "warning",
    summary: "An owner uses nothing of what it owns.",
    why: "Either the exemption is no longer needed, or the seam's lists are misspelt and guard nothing.",
    mend: "Remove the owner, or correct the seam's lists.",
  },
  "no-match": {
    severity: "error",
    summary: "A glob in `within` or `imports` matches no file.",
    why: "After a folder is renamed, the seam goes on passing while it guards nothing.",
    mend: "Correct the glob, or remove it.",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
export type Finding = Draft<RuleName>;
