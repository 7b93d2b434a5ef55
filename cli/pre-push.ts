import { text } from "node:stream/consumers";
import { CannotCheck } from "../lib/model/errors.js";
import type { Report } from "../lib/model/report.js";
import { printable } from "../lib/report/escape.js";
import { conclusion, knownLine } from "../lib/report/tally.js";
import { openFor } from "./open.js";
import { addReportOptions, deliver, type ReportOptions } from "./reporting.js";
import type { Register } from "./subcommand.js";
import { printLines } from "./terminal.js";

/** A hook that has nothing to say should not take a screen to say it. */
function cleanLine(report: Report): string {
  const { verdict, scope } = conclusion(report);
  return printable([`hygiene: ${verdict} ${scope}.`, knownLine(report), ...report.advice].filter(Boolean).join(" "));
}

export const registerPrePush: Register = (program) => {
  const command = program
    .command("pre-push")
    .description("check a push, from git's lines on standard input")
    .argument("<remote>", "the remote's name, as git passes it to the hook")
    .argument("<url>", "the remote's address")
    .action(async (remote: string, url: string, options: ReportOptions) => {
      if (process.stdin.isTTY) {
        throw new CannotCheck(
          "pre-push reads git's lines from standard input; to try a push, run `git push --dry-run`",
        );
      }
      const [{ checkPush }, { parseUpdates }, workspace, input] = await Promise.all([
        import("../lib/engine/push/check-push.js"),
        import("../lib/engine/push/updates.js"),
        openFor(command),
        text(process.stdin),
      ]);
      const excerpts = options.format === "text";
      const report = await checkPush(workspace, {
        remote,
        url,
        updates: parseUpdates(input),
        strict: options.strict,
        excerpts,
        verbose: options.verbose,
      });
      if (excerpts && report.checks.length === 0) printLines(["hygiene: this push sends nothing new to check."]);
      else if (excerpts && !options.verbose && report.exitCode === 0 && report.findings.length === 0)
        printLines([cleanLine(report)]);
      else deliver(report, workspace, options);
    });
  addReportOptions(command);
};
