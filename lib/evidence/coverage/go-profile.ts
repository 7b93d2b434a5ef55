import { BadReport, coverageOf, recordLine, type CoverageReport, type LineCoverage } from "./report.js";

const BLOCK = /^(.+):(\d{1,9})\.\d{1,9},(\d{1,9})\.(\d{1,9}) (\d{1,9}) (\d{1,20})$/;
const MOST_BLOCK_LINES = 1_000_000;

/** A profile counts blocks of statements. Each line of a block takes the block's count. */
export function parseGoProfile(text: string): CoverageReport {
  const files = new Map<string, LineCoverage>();
  for (const [index, raw] of text.split("\n").entries()) {
    const record = raw.trim();
    // Profiles that were joined with `cat` repeat the mode.
    if (record === "" || record.startsWith("mode:")) continue;
    const [, path, ...numbers] = BLOCK.exec(record) ?? [];
    if (path === undefined) throw new BadReport("expected `file:line.column,line.column statements count`", index + 1);
    const [first = 0, end = 0, endColumn = 0, statements = 0, count = 0] = numbers.map(Number);
    if (end - first > MOST_BLOCK_LINES)
      throw new BadReport("this block is over the limit of a million lines", index + 1);
    const lines = coverageOf(files, path);
    if (statements === 0) continue;
    const last = endColumn === 1 && end > first ? end - 1 : end;
    for (let line = first; line <= last; line++) recordLine(lines, line, count > 0);
  }
  return { files, sources: [] };
}
