import type { Draft } from "../../lib/model/finding.js";
import { nameOf } from "../../lib/model/paths.js";
import { FILE_START } from "../../lib/model/position.js";
import type { DecisionRecord } from "./records.js";
import type { RuleName } from "./rules.js";

/** A template's list of choices, such as `{proposed | accepted | …}`, with none chosen. */
const UNFILLED = /^["']?[[{<]?\s?(?:draft|proposed|accepted) ?[|/] ?\w{1,20} ?[|/]|^["']?\{[^}]{0,200}\}["']?$/i;

export function judgeStatuses(records: DecisionRecord[], statuses: Map<string, string[]>): Draft<RuleName>[] {
  const read = records.filter(({ path }) => statuses.has(path));
  const lacking = read.filter(({ path }) => statuses.get(path)?.every((status) => UNFILLED.test(status)));
  // Some formats make the status optional, and a folder that mostly goes without has chosen to.
  const isCustom = lacking.length * 2 <= read.length;
  return lacking.map(({ path, stem }) => ({
    rule: "no-status",
    ...(!isCustom && { severity: "warning" }),
    path,
    ...FILE_START,
    subject: nameOf(stem),
    message: statuses.get(path)?.length
      ? "its status is still the template's list of choices"
      : "this record has no status",
    help: "add `status:` to its front matter, a `**Status:**` line, or a Status section",
  }));
}
