import { join } from "node:path";
import { groupBy } from "../../model/collections.js";
import { CannotCheck } from "../../model/errors.js";
import { BASELINE_FILE } from "../../model/own-files.js";
import type { Report } from "../../model/report.js";
import { writeAtomically } from "../atomic-write.js";
import { surroundingsOf, takeSnapshot } from "../check.js";
import { loadRedactor } from "../masking.js";
import { summarize } from "../summary.js";
import { runOnTree } from "../tree-run.js";
import { judge } from "../verdict.js";
import { ownFileText, type Workspace } from "../workspace.js";
import { formatBaseline, NO_BASELINE, parseBaseline, type BaselineEntry } from "./baseline.js";

/** Writes today's findings to the baseline. Returns them, and how many entries of the old baseline were dropped. */
export async function recordBaseline(
  workspace: Workspace,
  history: boolean,
): Promise<{ report: Report; dropped: number }> {
  const snapshot = await takeSnapshot(workspace);
  // Writing the file again is how a damaged one is mended, so its bad lines are passed over.
  const old = parseBaseline((await ownFileText(workspace, snapshot, BASELINE_FILE)) ?? "", () => undefined);
  const tip = await runOnTree(workspace, snapshot, { checks: workspace.checks, baseline: NO_BASELINE });
  const verdict = await judge(workspace, tip, await surroundingsOf(workspace, { history }));
  workspace.cache.save();

  const findings = verdict.findings.filter(({ rule }) => !/^hygiene\/.*-excuse$/.test(rule));
  const report = await summarize(workspace, [{ ...verdict, findings }], { named: [] });
  const errored = report.checks.find(({ status }) => status === "errored");
  if (errored)
    throw new CannotCheck(`the baseline was not written, as ${errored.id} could not check: ${errored.reason ?? ""}`);

  const redact = await loadRedactor(workspace.privateTerms);
  const inTree = new Set(tip.findings.map(({ fingerprint }) => fingerprint));
  const remarks = groupBy(
    old.entries.filter(({ remark }) => remark),
    ({ fingerprint }) => fingerprint,
  );
  const fresh = findings.map(({ path, rule, fingerprint }): BaselineEntry => ({
    path: redact(path),
    rule,
    fingerprint,
    history: !inTree.has(fingerprint),
    remark: remarks.get(fingerprint)?.shift()?.remark,
  }));
  // What this run did not look for, such as another machine's private terms, is not known to be mended.
  const skipped = new Set(report.checks.filter(({ status }) => status === "skipped").map(({ id }) => id));
  const kept = old.entries.filter(
    (entry) => skipped.has(entry.rule.split("/")[0] ?? "") || (entry.history && !history),
  );
  const entries = [...fresh, ...kept];
  writeAtomically(join(workspace.root, BASELINE_FILE), formatBaseline(entries, old.comments));

  const remaining = new Set(entries.map(({ fingerprint }) => fingerprint));
  return { report, dropped: old.entries.filter(({ fingerprint }) => !remaining.has(fingerprint)).length };
}
