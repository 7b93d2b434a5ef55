import type { SuiteCheck } from "../model/configurable.js";
import { CannotCheck } from "../model/errors.js";
import { nearest } from "../model/nearest.js";
import { BASELINE_FILE, CONFIG_FILE, MANIFEST_FILE } from "../model/own-files.js";
import type { Report } from "../model/report.js";
import type { Found } from "./findings.js";
import type { Git } from "./git.js";
import { surroundingsOf } from "./history/ranges.js";
import type { Snapshot } from "./snapshots/snapshot.js";
import { commitSnapshot, indexSnapshot } from "./snapshots/stored.js";
import { countUntracked, workingTreeSnapshot } from "./snapshots/working-tree.js";
import { summarize } from "./summary.js";
import { runOnTree } from "./tree-run.js";
import type { Surroundings } from "./surroundings.js";
import { judge } from "./verdict.js";
import { repositoryOf, type Workspace } from "./workspace.js";

export interface CheckRequest {
  /** The checks to run; all where there is none. */
  only?: readonly string[];
  staged?: boolean;
  rev?: string;
  since?: string;
  history?: boolean;
  strict?: boolean;
  excerpts?: boolean;
  verbose?: boolean;
}

export function selectChecks(checks: readonly SuiteCheck[], only: readonly string[]): readonly SuiteCheck[] {
  const ids = checks.map(({ id }) => id);
  const unknown = only.find((id) => !ids.includes(id));
  if (unknown === undefined) return only.length > 0 ? checks.filter(({ id }) => only.includes(id)) : checks;
  const guess = nearest(unknown, ids);
  throw new CannotCheck(
    `there is no check \`${unknown}\`; ${guess ? `did you mean \`${guess}\`?` : `the checks are ${ids.join(", ")}`}`,
  );
}

const OWN_FILES = [CONFIG_FILE, BASELINE_FILE, MANIFEST_FILE];

/** As after `git clone --no-checkout`. To pass there would be to pass without looking. */
async function rejectEmptyIndex(git: Git): Promise<void> {
  const listsFiles = async (...args: string[]) =>
    (await git.optional(args))?.split("\n").some((name) => name !== "" && !OWN_FILES.includes(name));
  if (!(await listsFiles("ls-files")) && (await listsFiles("ls-tree", "--name-only", "HEAD")))
    throw new CannotCheck("HEAD has files and the index has none; run `git checkout HEAD -- .`, or use --rev HEAD");
}

export async function takeSnapshot(workspace: Workspace, { staged, rev }: CheckRequest = {}): Promise<Snapshot> {
  if (!workspace.repository && !staged && rev === undefined) {
    return (await import("./snapshots/folder.js")).folderSnapshot(workspace.root);
  }
  const repository = repositoryOf(workspace);
  if (rev !== undefined) return commitSnapshot(repository, await repository.git.resolveCommit(rev));
  if (repository.bare) throw new CannotCheck("there is no working tree here; name a commit with --rev");
  const snapshot = await (staged ? indexSnapshot(repository) : workingTreeSnapshot(repository));
  if (snapshot.files.size <= OWN_FILES.length) await rejectEmptyIndex(repository.git);
  return snapshot;
}

async function judgeSnapshot(workspace: Workspace, request: CheckRequest, snapshot: Snapshot, around: Surroundings) {
  const checks = selectChecks(workspace.checks, request.only ?? []);
  const since = around.earlier?.bases;
  return judge(workspace, await runOnTree(workspace, snapshot, { checks, since }), around);
}

/** Each finding by itself, neither folded nor redacted. */
export async function findingsOn(workspace: Workspace, request: CheckRequest, snapshot: Snapshot): Promise<Found[]> {
  return (await judgeSnapshot(workspace, request, snapshot, await surroundingsOf(workspace, request))).findings;
}

export async function check(workspace: Workspace, request: CheckRequest): Promise<Report> {
  const { only = [], since, history, strict, excerpts, verbose } = request;
  const { repository } = workspace;
  const taken = takeSnapshot(workspace, request);
  const isOnDisk = repository && !repository.bare && !request.staged && request.rev === undefined;
  const judged = Promise.all([taken, surroundingsOf(workspace, request)]).then(
    async ([snapshot, around]) => [around, await judgeSnapshot(workspace, request, snapshot, around)] as const,
  );
  const [[surroundings, verdict], untracked] = await Promise.all([
    judged,
    isOnDisk ? countUntracked(repository, taken) : 0,
  ]);
  const readHistory = (history === true || since !== undefined) && verdict.tip.runs.some(({ scan }) => scan);
  const report = await summarize(workspace, [verdict], {
    named: only,
    strict,
    excerpts,
    verbose,
    untracked: untracked || undefined,
    commits: readHistory ? surroundings.commits.length : undefined,
    knownWhere: since && `at the merge base with ${since}`,
  });
  workspace.cache.save();
  await verdict.tip.reuse?.save();
  return report;
}
