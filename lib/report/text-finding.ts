import type { ReportedFinding } from "../model/report.js";
import { printable } from "./escape.js";
import type { Paint } from "./style.js";

const EXCERPT_WIDTH = 110;
/** How much is shown before the finding, where a line is too long to show whole. */
const LEAD = 40;

function excerptLines({ excerpt, line, column, subject, severity }: ReportedFinding, paint: Paint): string[] {
  if (excerpt === undefined) return [];
  const show = (text: string) => printable(text.replaceAll("\t", "  "));
  const subjectAt = subject === "" ? -1 : excerpt.indexOf(subject, column - 1);
  const start = subjectAt === -1 ? Math.min(column - 1, excerpt.length) : subjectAt;
  const length = subjectAt === -1 ? excerpt.slice(start).search(/\s|$/) : subject.length;
  const from = excerpt.length > EXCERPT_WIDTH ? Math.max(0, start - LEAD) : 0;
  const to = from + EXCERPT_WIDTH;
  const before = (from > 0 ? "…" : "") + show(excerpt.slice(from, start));
  const marked = show(excerpt.slice(start, Math.min(start + length, to)));
  const text = (from > 0 ? "…" : "") + show(excerpt.slice(from, to)) + (to < excerpt.length ? "…" : "");
  const number = String(line).padStart(4);
  const carets = paint(severity === "error" ? "red" : "yellow", "^".repeat(Math.max(1, marked.length)));
  return [
    `${paint("blue", `${number} |`)} ${text}`,
    `${paint("blue", `${" ".repeat(number.length)} |`)} ${" ".repeat(before.length)}${carets}`,
  ];
}

/** `shownPath` is the path as a terminal in the user's folder can open it. */
export function findingLines(finding: ReportedFinding, shownPath: string, paint: Paint): string[] {
  const { line, column, severity, rule, message, help, commit } = finding;
  const place = paint("bold", `${printable(shownPath)}:${line}:${column}:`);
  const label = paint(["bold", severity === "error" ? "red" : "yellow"], severity) + paint("dim", `[${rule}]`);
  const [firstHelp = "", ...moreHelp] = help.split("\n").map(printable);
  return [
    `${place} ${label} ${printable(message)}${commit ? paint("magenta", ` (added in ${commit.slice(0, 7)})`) : ""}`,
    ...excerptLines(finding, paint),
    `     ${paint("cyan", "help:")} ${firstHelp}`,
    ...moreHelp.map((text) => `           ${text}`),
  ];
}
