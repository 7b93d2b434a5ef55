import { CHECKS } from "../checks/index.js";
import { ruleCatalog } from "../lib/model/catalog.js";
import type { Register } from "./subcommand.js";
import { printLines } from "./terminal.js";

function columns(rows: string[][]): string[] {
  const widthOf = (index: number) => Math.max(...rows.map((row) => row[index]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widthOf(index)))
      .join("  ")
      .trimEnd(),
  );
}

export const registerList: Register = (program) => {
  program
    .command("list")
    .description("list the checks")
    .option("--rules", "list every rule instead")
    .action(({ rules }: { rules?: boolean }) => {
      const rows = rules
        ? [...ruleCatalog(CHECKS)].map(([name, { severity, summary }]) => [name, severity, summary])
        : CHECKS.map(({ id, summary }) => [id, summary]);
      printLines([
        ...columns(rows),
        "",
        "`hygiene explain <check or rule>` says why each exists and how to mend a finding.",
      ]);
    });
};
