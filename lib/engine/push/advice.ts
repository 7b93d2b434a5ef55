import { MESSAGE_PATH } from "../../model/check.js";
import type { Found } from "../findings.js";
import type { Commit } from "../history/commits.js";

function rewriteSteps(leaks: readonly Found[], commits: readonly Commit[]): string[] {
  const ids = new Set(leaks.map(({ commit }) => commit));
  const guilty = commits.filter(({ id }) => ids.has(id));
  const steps = [];
  const [first] = guilty;
  if (first) {
    const short = guilty
      .slice(0, 5)
      .map(({ id }) => id.slice(0, 7))
      .join(", ");
    const merges = commits.some(({ parents }) => parents.length > 1) ? " --rebase-merges" : "";
    const from = first.parents.length > 0 ? `${first.id.slice(0, 7)}~1` : "--root";
    const part = leaks.every(({ path }) => path === MESSAGE_PATH) ? "message" : "file";
    steps.push(
      "Take it out of the unpushed commits; a later commit that deletes it would still send it. On that branch:\n" +
        `  git rebase -i${merges} ${from}    # mark ${short}${guilty.length > 5 ? " and the rest" : ""} as "edit"\n` +
        `  git commit -a --amend    # with the ${part} mended\n` +
        "  git rebase --continue",
    );
  }
  if (guilty.length < [...ids].filter(Boolean).length)
    steps.push("Make the tag again without it: `git tag -d <name>`, then `git tag -a <name>`.");
  return steps;
}

/** What to do about a refused push, step by step. `commits` are oldest first. */
export function refusalAdvice(blocking: readonly Found[], commits: readonly Commit[]): string[] {
  if (blocking.length === 0) return [];
  const leaks = blocking.filter(({ commit }) => commit !== undefined);
  const steps = rewriteSteps(leaks, commits);
  if (blocking.some(({ check }) => check === "secrets"))
    steps.unshift("Rotate the credential: revoke it where it was issued, and make a new one.");
  if (leaks.length < blocking.length) steps.push("Mend what is reported above, commit, and push again.");
  return [
    "The push is refused; nothing was sent.",
    ...steps.map((step, index) => (steps.length > 1 ? `${index + 1}. ${step}` : step)),
    "If it is a false alarm, add the comment `hygiene-ignore <check>: <reason>` to its line in a new commit; that covers the earlier commits too.",
  ];
}
