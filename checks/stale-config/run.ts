import type { Context, Outcome } from "../../lib/model/check.js";
import type { Draft } from "../../lib/model/finding.js";
import type { Reference } from "../../lib/model/references.js";
import type { Tree } from "../../lib/model/tree.js";
import { counted } from "../../lib/model/words.js";
import { readConfigFiles } from "./config-files.js";
import { weigh } from "./doubts.js";
import type { Options } from "./options.js";
import { Packages } from "./packages.js";
import { judgePath } from "./paths.js";
import { judgePattern } from "./patterns.js";
import { openProject, type Project } from "./project.js";
import type { RuleName } from "./rules.js";
import { judgeScript } from "./scripts.js";
import { Targets } from "./targets.js";
import type { Stated, Verdict } from "./verdict.js";

function resolver(project: Project): (reference: Stated<Reference>) => Verdict | Promise<Verdict> {
  const [packages, targets] = [new Packages(project), new Targets(project)];
  return (reference) => {
    switch (reference.kind) {
      case "path":
        return judgePath(project, reference);
      case "pattern":
        return judgePattern(project, reference);
      case "package":
        return packages.judgePackage(reference);
      case "flag":
        return packages.judgeFlag(reference);
      case "script":
        return judgeScript(project, reference);
      case "target":
        return targets.judge(reference);
    }
  };
}

function untrackedHelp({ bases }: Project, reference: Stated<Reference>, context: Context): string | undefined {
  const onDisk =
    reference.kind === "path"
      ? bases.resolve(reference, reference.path).find((path) => context.isOnDisk(path))
      : undefined;
  return onDisk && `${onDisk} is on disk but not tracked: add it to git, or to .gitignore if it is generated`;
}

export async function run(tree: Tree, options: Options, context: Context): Promise<Outcome<RuleName>> {
  const config = await readConfigFiles(tree);
  if (config.count + config.gaps.length === 0) return { skipped: "there is no config of a known format" };
  const project = await openProject(tree, config, options);
  const judge = resolver(project);
  const findings = new Map<string, Draft<RuleName>>();
  const gaps = [...config.gaps];
  let references = 0;
  for (const fact of config.facts) {
    const path = fact.file;
    if (fact.kind === "gap") gaps.push({ path, line: fact.line, reason: fact.reason });
    else if (fact.kind === "fault") {
      const { line, column, message } = fact;
      findings.set(path, {
        rule: "syntax",
        path,
        line,
        column,
        subject: "syntax",
        message: `it does not parse: ${message}`,
      });
    } else if ("text" in fact) {
      const { line, column, text } = fact;
      const judged = await judge(fact);
      const verdict = judged && "rule" in judged ? await weigh(project, fact, judged) : judged;
      if (verdict && "gap" in verdict) gaps.push({ path, line, reason: verdict.gap });
      else references++;
      if (!verdict || "gap" in verdict) continue;
      const isAbsent = verdict.rule === "missing-path" && verdict.message.endsWith("does not exist");
      const help = (isAbsent ? untrackedHelp(project, fact, context) : undefined) ?? verdict.help;
      // One word may be read several times, as in the jobs that share a step.
      findings.set(`${path}:${line}:${column}:${text}`, { ...verdict, help, path, line, column, subject: text });
    }
  }
  return { findings: [...findings.values()], gaps, note: `${counted(references, "reference")} judged` };
}
