import type { Report } from "../model/report.js";
import { annotation, markdownText } from "./escape.js";
import { painter } from "./style.js";
import { checkDetails, conclusion, knownLine } from "./tally.js";
import { summaryLines } from "./text.js";

/** GitHub drops a step summary over 1 MiB. */
const MOST_ROWS = 200;

/** Annotations for GitHub Actions, then the plain summary for the log. */
export function renderGithub(report: Report): string {
  const findings = report.findings.map(({ severity, path, line, column, rule, message, help, commit }) =>
    // The log shows an annotation's message alone, so that repeats the place.
    annotation(
      severity,
      `${path.replaceAll("\n", "\\n")}:${line}: ${message}${commit ? ` (added in ${commit.slice(0, 7)})` : ""}\nhelp: ${help}`,
      {
        file: path,
        line,
        col: column,
        title: rule,
      },
    ),
  );
  const failures = report.checks
    .filter(({ status, required }) => status === "errored" || (status === "skipped" && required))
    .map(({ id, status, reason = "" }) => annotation("error", reason, { title: `${id} ${status}` }));
  return `${[...findings, ...failures, ...summaryLines(report, painter(false))].join("\n")}\n`;
}

function table(headings: string[], rows: string[][]): string[] {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return ["", line(headings), line(headings.map(() => "---")), ...rows.map((row) => line(row.map(markdownText)))];
}

export function renderStepSummary(report: Report): string {
  const { verdict, scope } = conclusion(report);
  const { checks, findings } = report;
  const errorsFirst = findings.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  const rows = errorsFirst
    .slice(0, MOST_ROWS)
    .map(({ severity, path, line, rule, message }) => [severity, `${path}:${line}`, rule, message.slice(0, 500)]);
  return [
    "## hygiene",
    "",
    markdownText(`${verdict} ${scope}. ${knownLine(report) ?? ""}`.trim()),
    ...table(
      ["Check", "Status", "Details"],
      checks.map((check) => [check.id, check.status, checkDetails(check, report)]),
    ),
    ...(rows.length > 0 ? table(["Severity", "Where", "Rule", "What"], rows) : []),
    ...(findings.length > MOST_ROWS ? ["", `The log has the other ${findings.length - MOST_ROWS}.`] : []),
    "",
  ].join("\n");
}
