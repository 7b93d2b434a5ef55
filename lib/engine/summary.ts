import { checksUnder, ruleCatalog } from "../model/catalog.js";
import { groupBy, memoize } from "../model/collections.js";
import type { CheckReport, Coverage, Report, ReportedFinding, Status } from "../model/report.js";
import { rangeOf } from "../model/position.js";
import { counted } from "../model/words.js";
import { excerptsOf } from "./excerpts.js";
import { byLocation, foldCommonCauses, type Found } from "./findings.js";
import { learnSecretsOfRun } from "./known-secrets.js";
import { loadRedactor, type Mask } from "./masking.js";
import type { CheckRun } from "./run-check.js";
import type { Unread } from "./snapshots/snapshot.js";
import type { Verdict } from "./verdict.js";
import type { Workspace } from "./workspace.js";

export interface SummaryOptions {
  /** The checks that were named. */
  named: readonly string[];
  strict?: boolean;
  excerpts?: boolean;
  /** The findings that share a cause stay apart. */
  verbose?: boolean;
  source?: string;
  commits?: number;
  /** Where the findings that do not count are, as in "on origin". */
  knownWhere?: string;
  advice?: string[];
  untracked?: number;
  isPush?: boolean;
  /** There is no finding, and gaps are only counted. */
  isQuiet?: boolean;
}

const FILES_NAMED = 3;
const UNNAMED_GAP = { path: "", reason: "" };

function failureOf({ failure, visits }: CheckRun): string | undefined {
  const failed = [...visits.unread].filter(([, { cause }]) => cause === "failure");
  const named = failed.slice(0, FILES_NAMED).map(([path, { reason }]) => `${path} (${reason})`);
  if (failed.length > FILES_NAMED) named.push(counted(failed.length - FILES_NAMED, "more file"));
  return named.length > 0 ? `could not read ${named.join(", ")}` : failure;
}

/** Why a check read none of the files that it wanted, if so. Such a check has not passed. */
function blindness(runs: readonly CheckRun[]): Unread | undefined {
  if (runs.some(({ visits }) => visits.read.size > 0)) return undefined;
  const unread = runs.flatMap(({ visits }) => [...visits.unread.values()]);
  return unread.find(({ cause }) => cause === "limit") ?? unread.find(({ cause }) => cause === "absent");
}

/** One check's runs, of which a push has one for each tip. */
function checkReport(id: string, runs: CheckRun[], failed: boolean, required: boolean, isPush = false): CheckReport {
  const gaps = runs.flatMap(({ gaps, visits }) => [
    ...gaps,
    ...[...visits.unread].map(([path, { reason }]) => ({ path, reason })),
  ]);
  const unread = failed ? undefined : blindness(runs);
  const readNothing = unread && `it could read none of its files: ${unread.reason}`;
  // What a push must not send unread is a finding of its own, so there the rest need not refuse it.
  const failure = runs.map(failureOf).find(Boolean) ?? (isPush ? undefined : readNothing);
  const skipped = runs.every((run) => run.skipped) ? runs[0]?.skipped : readNothing;
  const status: Status = failure ? "errored" : skipped ? "skipped" : failed ? "failed" : "passed";
  const files = Math.max(...runs.map(({ visits }) => visits.read.size));
  return {
    id,
    status,
    files,
    gaps,
    reason: failure ?? skipped,
    note: runs[0]?.note,
    required: required && !(isPush && unread),
  };
}

function coverageOf(verdicts: readonly Verdict[], { source, commits, untracked }: SummaryOptions): Coverage {
  const view = verdicts[0]?.tip.view;
  const files = view?.readable.size ?? 0;
  let submodules = 0;
  for (const { kind } of view?.snapshot.files.values() ?? []) if (kind === "submodule") submodules++;
  const excluded = (view?.snapshot.files.size ?? 0) - files - submodules;
  return { source: source ?? view?.snapshot.source ?? "", files, excluded, submodules, commits, untracked };
}

function shown(found: Found, excerpt: string | undefined, redact: Mask): ReportedFinding {
  const { check, rule, severity, fingerprint, commit } = found;
  const [path = "", subject = "", message = "", help = ""] = [found.path, found.subject, found.message, found.help].map(
    redact,
  );
  const quoted = [
    found.fix?.executable ?? "",
    ...(found.fix?.edits ?? []).flatMap((edit) => [edit.path, edit.old, edit.text]),
  ];
  const fix = quoted.every((text) => redact(text) === text) && !commit ? found.fix : undefined;
  return { check, rule, severity, path, ...rangeOf(found), subject, message, help, fingerprint, commit, fix, excerpt };
}

/** The report of a run. Nothing in it holds a credential or a private term. */
export async function summarize(
  workspace: Workspace,
  verdicts: readonly Verdict[],
  options: SummaryOptions,
): Promise<Report> {
  const all = verdicts.flatMap(({ findings }) => findings).sort(byLocation);
  const found = options.verbose ? all : foldCommonCauses(all);
  const failing = new Set(
    found.filter(({ severity }) => options.strict === true || severity === "error").map(({ check }) => check),
  );
  const required = new Set([...options.named, ...verdicts.flatMap(({ tip }) => tip.config.values.require ?? [])]);
  const runs = groupBy(
    verdicts.flatMap(({ tip }) => tip.runs),
    ({ check }) => check.id,
  );
  const checks = workspace.checks.flatMap(({ id }) => {
    const own = runs.get(id);
    return own ? [checkReport(id, own, failing.has(id), required.has(id), options.isPush)] : [];
  });

  for (const { tip, findings } of options.isQuiet ? [] : verdicts) await learnSecretsOfRun(workspace, tip, findings);
  const redact = memoize(await loadRedactor(workspace.privateTerms));
  const excerpts = options.excerpts ? await excerptsOf(workspace, found) : undefined;
  const sum = (key: "excused" | "known") => verdicts.reduce((total, verdict) => total + verdict[key], 0);
  const couldNotCheck = checks.some(
    ({ status, required }) => status === "errored" || (status === "skipped" && required),
  );
  return {
    checks: checks.map((check) => ({
      ...check,
      reason: check.reason && redact(check.reason),
      note: check.note && redact(check.note),
      gaps: check.gaps.map((gap) =>
        options.isQuiet ? UNNAMED_GAP : { ...gap, path: redact(gap.path), reason: redact(gap.reason) },
      ),
    })),
    findings: found.map((finding) => shown(finding, excerpts?.get(finding), redact)),
    coverage: coverageOf(verdicts, { ...options, source: options.source && redact(options.source) }),
    rules: new Map(
      [{}, ...verdicts.map(({ tip }) => tip.config.values)].flatMap((values) => [
        ...ruleCatalog(checksUnder(values, workspace.checks)),
      ]),
    ),
    excused: sum("excused"),
    known: options.knownWhere === undefined ? undefined : { count: sum("known"), where: redact(options.knownWhere) },
    advice: (options.advice ?? []).map(redact),
    exitCode: couldNotCheck ? 2 : failing.size > 0 ? 1 : 0,
  };
}
