import assert from "node:assert/strict";
import { createRepo } from "./sandbox.js";

const MARK = / ?«(error|warning) ?([^»]*)»/g;

/** Lets a fixture be indented with its test: drops the first line break and the common indentation. */
export function dedent(text) {
  if (!text.startsWith("\n")) return text;
  const indent = /^ */.exec(text.slice(1))[0].length;
  return text.slice(1).replace(new RegExp(`^ {0,${indent}}`, "gm"), "");
}

/**
 * Runs checks on `files` and asserts that the findings are exactly the marked ones. `«error text»` or
 * `«warning text»` on a line expects a finding there whose rule, subject, message or help holds the text.
 * `options`: { untracked: files, env }. Returns the report and the repository.
 */
export function expectFindings(checks, files, options = {}) {
  const expected = [];
  const unmarked = Object.entries(files).map(([path, content]) => {
    if (typeof content !== "string") return [path, content];
    const lines = dedent(content).split("\n");
    const strip = (line, index) =>
      line.replace(MARK, (_, severity, text) => {
        expected.push({ at: `${path}:${index + 1} ${severity}`, text });
        return "";
      });
    return [path, lines.map(strip).join("\n")];
  });
  const repo = createRepo(Object.fromEntries(unmarked));
  repo.write(options.untracked ?? {});
  const report = repo.report(checks.split(" "), { env: options.env });

  for (const { id, status, reason } of report.checks)
    assert.match(status, /passed|failed/, `${id} ${status}: ${reason}`);
  const unexpected = report.findings.map(({ path, line, severity, rule, subject, message, help }) => ({
    at: `${path}:${line} ${severity}`,
    text: `${rule} ${subject} ${message} ${help}`,
  }));
  const missed = expected.filter(({ at, text }) => {
    const index = unexpected.findIndex((found) => found.at === at && found.text.includes(text));
    if (index !== -1) unexpected.splice(index, 1);
    return index === -1;
  });
  assert.deepEqual({ missed, unexpected }, { missed: [], unexpected: [] });
  assert.equal(report.code, report.findings.some(({ severity }) => severity === "error") ? 1 : 0);
  return { report, repo };
}
