import { ancestorsOf, childOf, nameOf } from "../../lib/model/paths.js";
import { parsePattern, type Pattern } from "../../lib/model/patterns.js";
import type { PatternReference } from "../../lib/model/references.js";
import { isPrecaution } from "./generic-patterns.js";
import type { Inventory } from "./inventory.js";
import { whereItWent } from "./paths.js";
import type { Project } from "./project.js";
import type { Stated } from "./facts.js";
import { mildest, type Verdict } from "./verdict.js";

function isAlive(inventory: Inventory, start: string, pattern: Pattern): boolean {
  if (pattern.rest === "") return inventory.has(start);
  return inventory.someStartingWith(childOf(start, ""), (path) => pattern.matches(path));
}

/** A path that the pattern would match, with which to ask whether such paths are generated. */
const exampleOf = (start: string, { rest }: Pattern) =>
  rest === ""
    ? start
    : childOf(
        start,
        rest
          .replaceAll("**/", "")
          .replace(/\[[!^]?(.)[^\]]*\]/g, "$1")
          .replace(/\*+|\?/g, "x"),
      );

function judgeDead(inventory: Inventory, text: string, start: string, pattern: Pattern): Verdict {
  const example = exampleOf(start, pattern);
  if (inventory.isGenerated(example)) return undefined;
  const gone = [start, ...ancestorsOf(start)].findLast((place) => !inventory.has(place));
  const floatingName = /^\*\*\/[^*?[/]+$/.test(pattern.rest) ? childOf(start, nameOf(pattern.rest)) : undefined;
  const lost = gone === undefined ? floatingName : start;
  const isExplained = gone && !text.includes("{") && gone !== text.replace(/^\.?\/|\/$/g, "");
  const message = `${text} matches nothing${isExplained ? `: ${gone} does not exist` : ""}`;
  return inventory.obstacle(example) ?? { rule: "dead-pattern", message, help: lost && whereItWent(inventory, lost) };
}

/** Routes such as `app/[id]` have brackets in their names. */
function namesLiterally({ bases, inventory }: Project, reference: Stated<PatternReference>, glob: string): boolean {
  return bases.resolve(reference, glob.replace(/\/[^/]*\*.*/, "")).some((path) => inventory.has(path));
}

export function judgePattern(project: Project, reference: Stated<PatternReference>): Verdict {
  const { bases, inventory } = project;
  const parsed = reference.globs.map((glob) => parsePattern(glob, reference.dialect));
  if (parsed.includes(undefined)) return { gap: "a pattern is too involved to follow" };
  const patterns = parsed.flatMap((alternatives) => alternatives ?? []);
  if (patterns.some((pattern) => isPrecaution(reference, pattern))) return undefined;
  if (reference.globs.some((glob) => glob.includes("[") && namesLiterally(project, reference, glob))) return undefined;
  const readings = patterns.flatMap((pattern) =>
    bases.resolve(reference, pattern.prefix).map((start) => ({ start, pattern })),
  );
  if (readings.some(({ start, pattern }) => isAlive(inventory, start, pattern))) return undefined;
  return mildest(readings.map(({ start, pattern }) => judgeDead(inventory, reference.text, start, pattern)));
}
