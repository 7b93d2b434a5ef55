import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";

/** Writes the types of `entry`, and of only those files that they mention, below `folder`. */
export function writeDeclarations(entry: string, folder: string): void {
  const sources = new Set([entry]);
  for (const source of sources) {
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(source, "utf8"), {
      fileName: source,
    });
    if (diagnostics.length > 0)
      throw new Error(`${source}: ${ts.flattenDiagnosticMessageText(diagnostics[0]?.messageText, "\n")}`);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles) {
      sources.add(join(dirname(source), fileName.replace(/\.js$/, ".ts")));
    }
    const target = join(folder, source.replace(/\.ts$/, ".d.ts"));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, outputText);
  }
}
