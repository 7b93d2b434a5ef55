import { renameSync, rmSync, writeFileSync } from "node:fs";

/** Others see the old content or the new, whenever the process is killed. */
export function writeAtomically(file: string, content: string): void {
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(temporary, content, { flag: "wx" });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
