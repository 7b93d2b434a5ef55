import { posix } from "node:path";
import { groupBy } from "../model/collections.js";
import type { CheckReport, Report } from "../model/report.js";
import { printable } from "./escape.js";
import { painter, type Paint } from "./style.js";
import { checkDetails, conclusion, knownLine } from "./tally.js";
import { findingLines } from "./text-finding.js";

export interface TextOptions {
  colour: boolean;
  verbose: boolean;
  /** The user's folder below the root, from which paths are shown so that they can be clicked. */
  folder: string;
}

function gapLines({ id, gaps }: CheckReport): string[] {
  return gaps.map(({ path, line, reason }) =>
    printable(`${path}${line ? `:${line}` : ""}: not checked by ${id}: ${reason}`),
  );
}

function checkLines(report: Report, paint: Paint): string[] {
  const isIdle = ({ status, required }: CheckReport) => status === "skipped" && !required;
  const width = Math.max(...report.checks.map(({ id }) => id.length));
  const active = report.checks
    .filter((check) => !isIdle(check))
    .map((check) => {
      const { id, status } = check;
      const details = checkDetails(check, report) + (status === "skipped" ? ", but it was asked for" : "");
      return `${paint(status === "passed" ? "green" : "red", status.padEnd(7))} ${id.padEnd(width)}  ${printable(details)}`;
    });
  const idle = [...groupBy(report.checks.filter(isIdle), ({ reason }) => reason ?? "")].map(([reason, checks]) => {
    const ids = checks.map(({ id }) => id).join(", ");
    return paint("dim", `skipped ${ids.padEnd(width)}  ${printable(reason)}`);
  });
  return [...active, ...idle];
}

export function summaryLines(report: Report, paint: Paint): string[] {
  const { verdict, scope } = conclusion(report);
  const colour = report.exitCode > 0 ? "red" : report.findings.length > 0 ? "yellow" : "green";
  const known = knownLine(report);
  return [
    ...checkLines(report, paint),
    ...(known ? [printable(known)] : []),
    `${paint(["bold", colour], verdict)} ${printable(scope)}.`,
  ];
}

export function renderText(report: Report, { colour, verbose, folder }: TextOptions): string {
  const paint = painter(colour);
  const files = [...groupBy(report.findings, ({ path }) => path)].map(([path, findings]) => {
    const shownPath = folder === "" || path.startsWith("(") ? path : posix.relative(`/${folder}`, `/${path}`);
    return findings.flatMap((finding) => findingLines(finding, shownPath, paint));
  });
  const gaps = verbose ? report.checks.flatMap(gapLines).map((line) => paint("dim", line)) : [];
  const advice = report.advice.flatMap((step) => step.split("\n").map(printable));
  const blocks = [...files, gaps, summaryLines(report, paint), advice].filter((lines) => lines.length > 0);
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
