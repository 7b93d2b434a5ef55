import { relative, sep } from "node:path";
import { Option, type Command } from "commander";
import type { Workspace } from "../lib/engine/workspace.js";
import type { Report } from "../lib/model/report.js";
import { printableJson } from "../lib/report/escape.js";
import { renderGithub, renderStepSummary } from "../lib/report/github.js";
import { jsonReport } from "../lib/report/json.js";
import { sarifReport } from "../lib/report/sarif.js";
import { renderText } from "../lib/report/text.js";
import { appendStepSummary, print, wantsColour } from "./terminal.js";

const FORMATS = ["text", "json", "sarif", "github"] as const;

export interface ReportOptions {
  format: (typeof FORMATS)[number];
  strict?: boolean;
  verbose?: boolean;
}

export function addReportOptions(command: Command): void {
  command
    .addOption(new Option("--format <format>", "the report's format").choices(FORMATS).default("text"))
    .option("--strict", "fail on warnings too")
    .option("--verbose", "show each finding, and name all that was not checked")
    .option("--no-cache", "read every file afresh");
}

function render(report: Report, { root }: Workspace, { format, verbose = false }: ReportOptions): string {
  switch (format) {
    case "json":
      return printableJson(jsonReport(report, verbose));
    case "sarif":
      return printableJson(sarifReport(report, report.rules));
    case "github":
      return renderGithub(report);
    case "text": {
      const folder = relative(root, process.cwd()).split(sep).join("/");
      return renderText(report, {
        colour: wantsColour(),
        verbose,
        folder: /^\.\.(?:\/|$)|:/.test(folder) ? "" : folder,
      });
    }
  }
}

/** Prints the report and sets the exit code. */
export function deliver(report: Report, workspace: Workspace, options: ReportOptions): void {
  process.exitCode = report.exitCode;
  print(render(report, workspace, options));
  if (options.format === "github") appendStepSummary(renderStepSummary(report));
}
