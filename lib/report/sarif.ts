import { build } from "../model/build.js";
import type { Rule } from "../model/finding.js";
import type { Report } from "../model/report.js";

/** In a SARIF message, braces are placeholders and brackets make links. */
const messageText = (text: string) => text.replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&");

const uriOf = (path: string) =>
  path
    .replace(/\p{Cs}/gu, "\ufffd")
    .split("/")
    .map(encodeURIComponent)
    .join("/");

/** SARIF 2.1.0. */
export function sarifReport(report: Report, catalog: ReadonlyMap<string, Rule>) {
  const ruleIds = [...catalog.keys()];
  const rules = [...catalog].map(([id, { severity, summary, why, mend }]) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: `${why}\n\n${mend}` },
    defaultConfiguration: { level: severity },
  }));
  const occurrences = new Map<string, number>();
  const results = report.findings.map(({ rule, severity, message, help, path, line, column, fingerprint, commit }) => {
    const occurrence = (occurrences.get(fingerprint) ?? 0) + 1;
    occurrences.set(fingerprint, occurrence);
    const artifactLocation = { uri: uriOf(path), uriBaseId: "%SRCROOT%" };
    return {
      ruleId: rule,
      ruleIndex: ruleIds.indexOf(rule),
      level: severity,
      message: { text: messageText(`${message}\nhelp: ${help}`) },
      locations: [{ physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column } } }],
      partialFingerprints: { "hygiene/v1": `${fingerprint}:${occurrence}` },
      properties: commit ? { commit } : undefined,
    };
  });
  const toolExecutionNotifications = report.checks.flatMap(({ id, status, reason, required }) => {
    const level = status === "errored" || required ? "error" : "note";
    return reason === undefined ? [] : [{ level, message: { text: messageText(`${id} ${status}: ${reason}`) } }];
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "hygiene", semanticVersion: build.version, rules } },
        invocations: [
          { executionSuccessful: report.exitCode !== 2, exitCode: report.exitCode, toolExecutionNotifications },
        ],
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}
