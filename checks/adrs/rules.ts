import type { Rule } from "../../lib/model/finding.js";

export const RULES = {
  "shared-number": {
    severity: "error",
    summary: "Two decision records have the same number.",
    why: "Two branches each took the next number and merged with no conflict, so a citation now means either.",
    mend: "Give the newer record the next free number, and update what cites it.",
  },
  "not-indexed": {
    severity: "error",
    summary: "A decision record is missing from the index that lists the others.",
    why: "Readers take the index to be complete, and decide again what was already decided.",
    mend: "Add a link to the record to the index.",
  },
  "no-status": {
    severity: "error",
    summary: "A decision record does not say whether it is proposed, accepted or superseded.",
    why: "Nobody can tell whether it binds them.",
    mend: "Add `status:` to its front matter, a `**Status:**` line, or a Status section.",
  },
  "skipped-number": {
    severity: "error",
    summary: "The numbering of decision records skips a number. Reported only with `gaps: true`.",
    why: "Where records are never deleted, a gap means that one was lost.",
    mend: "Restore the missing record with a status such as withdrawn, or renumber the one after it.",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
