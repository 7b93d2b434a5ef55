import { readFileSync, writeFileSync } from "node:fs";

/** Some libraries map to sources that they do not ship, and for one such source Node reports no coverage at all. */
export function fillAbsentSources(outputs: readonly string[]): void {
  for (const file of outputs.filter((name) => name.endsWith(".map"))) {
    const map = JSON.parse(readFileSync(file, "utf8")) as { sourcesContent: (string | null)[] };
    writeFileSync(file, JSON.stringify({ ...map, sourcesContent: map.sourcesContent.map((text) => text ?? "\n") }));
  }
}
