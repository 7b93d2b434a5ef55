import type { Rule } from "../../lib/model/finding.js";

export const rules = {
  "home-folder": {
    severity: "error",
    summary: "A path leads into a person's home folder.",
    why: "It works on one machine only, and it publishes that person's account name and how their disk is laid out.",
    mend: "use a relative path, `~` or $HOME; in an example, write a placeholder such as /home/user",
  },
  "account-name": {
    severity: "error",
    summary: "The name of this machine's account appears in a text, and not as credit.",
    why: "It usually comes with pasted output or a generated file, and ties the repository to one person's machine.",
    mend: "replace it with a placeholder; if it is meant to be there, add it to `home-paths.allow` in hygiene.yaml",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof rules;
