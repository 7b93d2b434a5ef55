import type { JsonReport } from "../model/api.js";
import type { Report } from "../model/report.js";

/** What `--format json` prints and `run()` returns. */
export function jsonReport({ checks, findings, coverage, excused, known }: Report, verbose: boolean): JsonReport {
  return {
    version: 1,
    checks: checks.map(({ id, status, reason, files, gaps, note }) => ({
      id,
      status,
      reason,
      files,
      notChecked: gaps.length,
      note,
      gaps: verbose ? gaps : undefined,
    })),
    findings: findings.map((finding) => ({ ...finding, excerpt: undefined })),
    coverage: { ...coverage, excused, known: known?.count },
  };
}
