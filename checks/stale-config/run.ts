import type { Context, Outcome } from "../../lib/model/check.js";
import { groupBy } from "../../lib/model/collections.js";
import { isNamedBroken } from "../../lib/model/file-kinds.js";
import type { Gap } from "../../lib/model/finding.js";
import { folderOf } from "../../lib/model/paths.js";
import { rangeOf } from "../../lib/model/position.js";
import type { Reference } from "../../lib/model/references.js";
import type { Tree } from "../../lib/model/tree.js";
import { counted } from "../../lib/model/words.js";
import type { Stated } from "../../lib/project/config/facts.js";
import { configOf } from "../../lib/project/config/index.js";
import { marksReader } from "../../lib/readers/files/marks.js";
import { contextJudge } from "./build-context.js";
import { withCauses, withoutTutorials, type Judged } from "./causes.js";
import { EntryPoints } from "./entry-points.js";
import { isMadeUp } from "./history.js";
import { withMove } from "./moves.js";
import type { Options } from "./options.js";
import { Packages } from "./packages.js";
import { judgePath } from "./paths.js";
import { Patterns } from "./patterns.js";
import { openProject, type Project } from "./project.js";
import { Proofs } from "./proof.js";
import { judgeRecipe } from "./recipes.js";
import type { Resolution } from "./resolution.js";
import { RULES, type RuleName } from "./rules.js";
import { judgeScript } from "./scripts.js";
import { Targets } from "./targets.js";
import { judgeMember } from "./workspaces.js";

function resolver(
  project: Project,
  patterns: Patterns,
): (reference: Stated<Reference>) => Resolution | Promise<Resolution> {
  const [packages, targets, entryPoints] = [new Packages(project), new Targets(project), new EntryPoints(project)];
  const judgeContext = contextJudge(project);
  return (reference) => {
    switch (reference.kind) {
      case "path": {
        const resolution = judgePath(project, reference);
        if (!resolution) return reference.base.from === "context" ? judgeContext(reference) : undefined;
        return reference.entryPoint && "rule" in resolution ? entryPoints.judge(reference, resolution) : resolution;
      }
      case "pattern":
        return patterns
          .judge(reference)
          .then((found) =>
            reference.entryPoint && found && "rule" in found ? entryPoints.judgePattern(reference.file, found) : found,
          );
      case "package":
        return packages.judgePackage(reference);
      case "flag":
        return packages.judgeFlag(reference);
      case "script":
        return judgeScript(project, reference);
      case "member":
        return judgeMember(project, reference);
      case "recipe":
        return judgeRecipe(project, reference);
      case "target":
        return targets.judge(reference);
    }
  };
}

function judgeAll(project: Project, patterns: Patterns, proofs: Proofs): Promise<Judged[]> {
  const resolve = resolver(project, patterns);
  async function judge(reference: Stated<Reference>): Promise<Judged> {
    const resolution = await resolve(reference);
    if (!resolution || "gap" in resolution) return { reference, ...resolution };
    const proof = await proofs.of(reference, resolution);
    if ("gap" in proof) return { reference, ...proof };
    const miss = await withMove(project, reference, resolution);
    if (await isMadeUp(project, reference, miss))
      return { reference, gap: `${reference.text} was never tracked, so it is probably an example` };
    const { rule, message, help, severity, fix, cause } = miss;
    const { file: path, text: subject, optional } = reference;
    const finding = { rule, message, help, fix, cause, path, subject, ...rangeOf(reference) };
    if (RULES[rule].severity === "warning") return { reference, finding };
    return { reference, finding: { ...finding, proof, severity: optional ? "warning" : severity } };
  }
  // Side by side, so that the questions about history share their calls of git.
  return Promise.all(project.facts.all().flatMap((fact) => ("text" in fact ? judge(fact) : [])));
}

export async function run(tree: Tree, options: Options, context: Context): Promise<Outcome<RuleName>> {
  const config = await configOf(tree);
  if (!config) return { skipped: "there is no config of a known format" };
  const project = await openProject(tree, config, options, context);
  const [patterns, proofs] = [new Patterns(project), new Proofs(project)];
  const judged = withoutTutorials(await judgeAll(project, patterns, proofs));

  const findings = withCauses(judged);
  const gaps: Gap[] = [
    ...config.gaps,
    ...config.facts.ofKind("gap").map(({ file, line, reason }) => ({ path: file, line, reason })),
    ...judged.flatMap(({ reference: { file, line }, gap }) => (gap ? { path: file, line, reason: gap } : [])),
  ];
  const faults = config.facts.ofKind("fault");
  const marks = await tree.read(marksReader, new Set(faults.map(({ file }) => file)));
  for (const fault of faults) {
    const conflict = marks.get(fault.file)?.find((mark) => "marker" in mark);
    const { file: path, line } = fault;
    const message = `${path} does not parse: ${fault.message}`;
    if (isNamedBroken(folderOf(path)))
      gaps.push({ path, line, reason: "it does not parse, and its folder's name says that it should not" });
    else
      findings.push({
        rule: "syntax",
        subject: "syntax",
        message,
        path,
        ...rangeOf(fault),
        proof: proofs.ofSyntax(path),
        // A merge conflict is the cause, and the `files` check names it.
        ...(conflict && { line: conflict.line, endLine: conflict.line, column: 1, endColumn: 2, isFallback: true }),
      });
  }
  // One word may be read several times, as in the jobs that share a step.
  const once = <Item>(items: Item[], keyOf: (item: Item) => string) =>
    [...groupBy(items, keyOf).values()].flatMap(([first]) => first ?? []);
  return {
    findings: once(findings, ({ path, line, column, subject }) => `${path}:${line}:${column}:${subject}`),
    gaps: once(gaps, ({ path, line, reason }) => `${path}:${line}:${reason}`),
    isPartial: patterns.lacksHistory,
    note: `${counted(judged.filter(({ gap }) => !gap).length, "reference")} judged`,
  };
}
