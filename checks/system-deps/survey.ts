import { lazy } from "../../lib/model/collections.js";
import type { Gap } from "../../lib/model/finding.js";
import { namesMatcher } from "../../lib/model/names.js";
import { isFixture, isVendored } from "../../lib/model/path-roles.js";
import type { Location } from "../../lib/model/position.js";
import type { Tree } from "../../lib/model/tree.js";
import { languagesOf } from "../../lib/readers/language.js";
import type { ProgramCall, ProgramFact } from "../../lib/readers/uses/programs/facts.js";
import { isTaskFile, programsInSources, programsOutsideCode } from "../../lib/readers/uses/programs/index.js";
import { providedPrograms } from "../../lib/readers/uses/provided/index.js";
import { BASE_SYSTEM } from "./base-system.js";
import { OwnNames } from "./own-names.js";

/** A file's first call of a program that needs an entry. */
export interface Need extends Location {
  program: string;
  /** The file looks the program up, and so may do without it. */
  lookedUp: boolean;
  /** Why it may be no system program after all. */
  doubt?: "task" | "foreign-script";
}

export interface Survey {
  /** Every program that is run or looked up, whether or not it needs an entry. */
  called: Set<string>;
  needs: Need[];
  gaps: Gap[];
}

const UNDECIDED = {
  computed: "the program's name is computed",
  unparsed: "this syntax was not understood",
};

const isCall = (fact: ProgramFact): fact is ProgramCall => "program" in fact;

async function factsOf(tree: Tree) {
  const paths = tree.paths.filter((path) => !isFixture(path) && !isVendored(path));
  const sources = await languagesOf(tree, paths);
  const facts = await programsOutsideCode(tree, paths);
  for (const [path, found] of await programsInSources(tree, sources))
    facts.set(path, [...(facts.get(path) ?? []), ...found]);
  return { sources, facts };
}

/** Finds what the tree runs. `settled` names the programs, or patterns for them, that need no further entry. */
export async function surveyPrograms(tree: Tree, settled: readonly string[]): Promise<Survey> {
  const { sources, facts } = await factsOf(tree);
  const base = new Set(Object.values(BASE_SYSTEM).flat());
  const isSettled = namesMatcher(settled);
  const own = new OwnNames(tree, sources, facts);
  const provided = lazy(() => providedPrograms(tree));
  const survey: Survey = { called: new Set(), needs: [], gaps: [] };

  for (const [path, found] of facts) {
    const isTask = isTaskFile(path);
    const gap = (line: number, reason: string) => survey.gaps.push({ path, line, reason });
    for (const fact of found)
      if (fact.kind === "computed" || fact.kind === "unparsed") gap(fact.line, UNDECIDED[fact.kind]);
    const calls = found.filter(isCall).sort((a, b) => a.line - b.line || a.column - b.column);
    if (calls.length > 0 && !isTask && !sources.has(path))
      gap(1, `only the shebang of a ${calls[0]?.program ?? ""} script is read`);

    const reported = new Set<string>();
    for (const { kind, program, line, column } of calls) {
      if (reported.has(program) || own.isFunction(program, path)) continue;
      survey.called.add(program);
      if (base.has(program) || isSettled(program) || own.isScript(program, path, kind === "located")) continue;
      if ((isTask && program === "make" && !path.endsWith(".json")) || (await provided()).has(program)) continue;
      const doubt = isTask ? "task" : own.readsForeignScript(path) ? "foreign-script" : undefined;
      if (kind === "located") gap(line, `${program} is run by a path, not from PATH`);
      else if (program.startsWith("_") || (doubt === "foreign-script" && program.includes("_"))) {
        gap(line, `${program} may be a function of a script outside the tree`);
      } else {
        reported.add(program);
        const lookedUp = calls.some((call) => call.kind === "lookup" && call.program === program);
        survey.needs.push({ path, line, column, program, lookedUp, doubt });
      }
    }
  }
  return survey;
}
