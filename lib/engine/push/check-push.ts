import { BASELINE_FILE, CONFIG_FILE } from "../../model/own-files.js";
import type { Report } from "../../model/report.js";
import { loadConfig } from "../config/load.js";
import { newSince, type Found } from "../findings.js";
import { listChanges } from "../history/commits.js";
import { objectSizes } from "../snapshots/objects.js";
import type { Snapshot } from "../snapshots/snapshot.js";
import { commitSnapshot, storedSnapshot } from "../snapshots/stored.js";
import { summarize } from "../summary.js";
import { loadBaseline, runOnTree } from "../tree-run.js";
import { judge, type Verdict } from "../verdict.js";
import { repositoryOf, type Workspace } from "../workspace.js";
import { missingFilesNote, refusalAdvice, switchedOffNote } from "./advice.js";
import { planPush, type Job } from "./plan.js";
import { remoteState } from "./remote.js";
import { createdNames, resolveTips } from "./tips.js";
import type { RefUpdate } from "./updates.js";

export interface Push {
  remote: string;
  url: string;
  updates: readonly RefUpdate[];
  strict?: boolean;
  excerpts?: boolean;
  /** The report will name what was not checked, and not only count it. */
  verbose?: boolean;
}

const POLICY_FILES = [CONFIG_FILE, BASELINE_FILE];

/** The only paths at which the tree can have a leak that no published state has. Undefined for all. */
async function pathsToScan(workspace: Workspace, { id = "", earlier, isPolicyOnly, commits }: Job) {
  // Any value that the tree excuses is excused in old commits too.
  if (isPolicyOnly) return commits.length > 0 ? undefined : new Set<string>();
  const diffs = await listChanges(
    repositoryOf(workspace).git,
    earlier.published.map((state) => `${id} ${state}`),
  );
  const paths = new Set(diffs.flat().map(({ path }) => path));
  return diffs.length === 0 || POLICY_FILES.some((path) => paths.has(path)) ? undefined : paths;
}

/** Where a partial clone lacks a branch's config or baseline, that of HEAD stands in. */
async function borrowedPolicy(workspace: Workspace, snapshot: Snapshot) {
  const repository = repositoryOf(workspace);
  const blobs = POLICY_FILES.filter((path) => repository.partial && snapshot.files.has(path)).map((path) =>
    snapshot.blobAt(path),
  );
  const present = blobs.length > 0 ? objectSizes(repository, blobs) : undefined;
  if (blobs.every(({ id }) => present?.has(id))) return {};
  const head = await commitSnapshot(repository, "HEAD");
  return { config: await loadConfig(workspace, head), baseline: await loadBaseline(workspace, head) };
}

async function runJob(workspace: Workspace, job: Job, snapshotOf: (id: string) => Promise<Snapshot>): Promise<Verdict> {
  const repository = repositoryOf(workspace);
  const { id, checks, pushedTags, earlier } = job;
  const [snapshot, scanOnly] = await Promise.all([
    id ? snapshotOf(id) : storedSnapshot(repository, "", new Map()),
    pathsToScan(workspace, job),
  ]);
  const policy = await borrowedPolicy(workspace, snapshot);
  const tip = await runOnTree(workspace, snapshot, { checks, pushedTags, scanOnly, since: earlier.bases, ...policy });
  if (!job.isPolicyOnly) return judge(workspace, tip, job);
  const runs = tip.runs.map((run) => ({ ...run, isPartial: true }));
  return judge(workspace, { ...tip, runs, findings: [] }, job);
}

/** Where the push sends nothing new, the report has no checks. */
export async function checkPush(opened: Workspace, push: Push): Promise<Report> {
  const repository = { ...repositoryOf(opened), mayLackObjects: true };
  const workspace = { ...opened, repository };
  // Listing a large tree takes git longer than all else, so that of the usual push of one branch starts at once.
  const branch = push.updates.length === 1 ? push.updates[0]?.localId : undefined;
  const early = branch ? commitSnapshot(repository, branch).catch(() => undefined) : undefined;
  const snapshotOf = async (id: string) => (id === branch ? await early : undefined) ?? commitSnapshot(repository, id);
  const [tips, remote] = await Promise.all([
    resolveTips(repository.git, push.updates),
    remoteState(repository, push.url, push.updates),
  ]);
  const { jobs, commits } = await planPush(workspace, tips, createdNames(push.updates), remote);
  const verdicts: Verdict[] = [];
  let reported: Found[] = [];
  for (const job of jobs) {
    const verdict = await runJob(workspace, job, snapshotOf);
    // A fault that several branches share is said once, unless it is graver on a later one.
    const findings = (["error", "warning"] as const).flatMap((severity) =>
      newSince(
        verdict.findings.filter((finding) => finding.severity === severity),
        reported.filter((finding) => severity === "warning" || finding.severity === severity),
      ),
    );
    reported = [...reported, ...findings];
    verdicts.push({ ...verdict, findings });
  }

  const blocking = reported.filter(({ severity }) => push.strict === true || severity === "error");
  // With nothing to quote or to cache, no file but the new ones need be read for credentials to mask.
  const isQuiet = !push.verbose && reported.length === 0 && verdicts.every(({ tip }) => tip.reuse?.hasNews === false);
  const report = await summarize(workspace, verdicts, {
    named: [],
    strict: push.strict,
    excerpts: push.excerpts,
    verbose: push.verbose,
    commits: commits.length,
    knownWhere: `on ${push.remote === push.url ? "the remote" : push.remote}`,
    advice: [
      ...missingFilesNote(verdicts),
      ...switchedOffNote(verdicts),
      ...refusalAdvice(blocking, commits, remote.unproven),
    ],
    isPush: true,
    isQuiet,
  });
  if (!isQuiet) workspace.cache.save();
  for (const { tip } of verdicts) await tip.reuse?.save();
  return report;
}
