import type { Context } from "../../lib/model/check.js";
import { globMatcher } from "../../lib/model/glob.js";
import { pathGuesser } from "../../lib/model/nearest.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Facts } from "./facts.js";
import { fileGuard } from "./imports.js";
import type { Finding } from "./rules.js";
import { isProjectGlob, type Seam } from "./seam.js";
import type { FileUses } from "./uses.js";

/** The parts of a seam's config that no longer fit the tree. */
export function configFaults(
  tree: Tree,
  seam: Seam,
  facts: Facts,
  found: ReadonlyMap<string, FileUses>,
  context: Context,
): Finding[] {
  const { name, options } = seam;
  const tracked = [...tree.files.keys()];
  const guessPath = pathGuesser([...tracked, ...tree.folders]);
  const patternsOf = (key: "owners" | "within" | "imports") =>
    (options[key] ?? []).flatMap((pattern, index) => {
      if (pattern.startsWith("!") || (key === "imports" && !isProjectGlob(pattern))) return [];
      const place = {
        ...context.configLocation(["seams", name, key, index]),
        subject: pattern,
        identity: `${name} ${key} ${pattern}`,
      };
      return { pattern, matches: globMatcher([pattern]), place };
    });
  const helpFor = (pattern: string) => {
    const [, start = "", path = "", rest = ""] = /^(\.\/)?([^*]*?)(\/?\*.*)?$/s.exec(pattern) ?? [];
    const guess = guessPath(path);
    return guess && guess !== path ? `did you mean ${start}${guess}${rest}?` : undefined;
  };

  const guardedFiles = fileGuard((options.imports ?? []).filter(isProjectGlob));
  const wasRead = (path: string) => facts.imports.has(path) || facts.names.has(path) || facts.programs.has(path);
  const mayUse = (path: string) => {
    const { uses = [], gaps = [] } = found.get(path) ?? {};
    return uses.length + gaps.length > 0 || guardedFiles.has(path) || !wasRead(path);
  };
  const owners = patternsOf("owners").flatMap(({ pattern, matches, place }): Finding[] => {
    const files = tracked.filter(matches);
    if (files.length === 0) {
      return [
        {
          rule: "missing-owner",
          ...place,
          message: `${pattern}, an owner of the seam "${name}", matches no file`,
          help: helpFor(pattern),
        },
      ];
    }
    const sources = files.filter((path) => facts.sources.has(path));
    if (sources.length === 0 || sources.some(mayUse)) return [];
    return [{ rule: "idle-owner", ...place, message: `${pattern} owns the seam "${name}", but uses nothing of it` }];
  });

  const dead = (key: "within" | "imports") => patternsOf(key).filter(({ matches }) => !tracked.some(matches));
  const coversNothing = !tracked.some((path) => seam.covers(path));
  const globs = (["within", "imports"] as const).flatMap((key) =>
    dead(key).map(({ pattern, place }): Finding => ({
      rule: "no-match",
      // What is imported may be generated, and a seam with other folders in `within` still guards those.
      severity: key === "within" && coversNothing ? "error" : "warning",
      ...place,
      message: `${pattern}, in \`${key}\` of the seam "${name}", matches no file`,
      help: helpFor(pattern),
    })),
  );
  return [...owners, ...globs];
}
