import { joined, standIn, type Excerpt } from "../../model/excerpt.js";
import { hasWildcard } from "../../model/patterns.js";
import { Session } from "../command-lines/session.js";
import { parseMakefile, type Makefile, type MakeRule } from "../makefile.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { UNKNOWN } from "../shell/words.js";

const textsOf = (words: Excerpt[]) => words.map(({ text }) => text);
const has = (rule: MakeRule, target: string) => textsOf(rule.targets).includes(target);
const isSpecial = (rule: MakeRule) => rule.targets.some(({ text }) => /^\.[A-Z_]+$/.test(text));

function stateRules(refs: Collector, { rules, includes, computesRules }: Makefile): void {
  const targets = rules.filter((rule) => !isSpecial(rule)).flatMap((rule) => rule.targets);
  refs.add({
    kind: "rules",
    // A computed part of a name matches anything, as a pattern rule's stem does.
    targets: textsOf(targets).map((target) => target.replaceAll(UNKNOWN, "%")),
    phony: rules.filter((rule) => has(rule, ".PHONY")).flatMap((rule) => textsOf(rule.prerequisites)),
    includes: includes.map(({ path, optional }) => ({ path: path.text, optional })),
    open: computesRules || rules.some((rule) => has(rule, ".DEFAULT")),
  });
  refs.outputs(targets.filter(({ text }) => /[./]/.test(text) && !text.includes("%")));
}

function readRule(refs: Collector, rule: MakeRule, oneShell: boolean): void {
  const isPattern = rule.targets.some(({ text }) => text.includes("%"));
  const role = has(rule, ".PHONY") ? "phony" : "prerequisite";
  if (role === "phony" || !(isSpecial(rule) || isPattern)) {
    const names = rule.prerequisites.filter(({ text }) => !hasWildcard(text) && !/^[/~]|[%$(]|^\.WAIT$/.test(text));
    for (const name of names) (rule.guarded ? refs.doubting() : refs).refer(name, { kind: "target", role });
  }
  const session = new Session();
  // A recipe may use what its prerequisites have made.
  session.mention(refs, rule.prerequisites);
  if (oneShell) session.run(refs, joined(rule.recipe.flatMap((line) => [line, standIn("\n", 0)])));
  else for (const line of rule.recipe) session.run(line.guarded ? refs.doubting() : refs, line);
}

export const read: ReadConfig = (own) => {
  const makefile = parseMakefile(own.fileText);
  const lines = own.fileText.split("\n");
  const searchesElsewhere = makefile.variables.has("VPATH") || /^vpath\s/m.test(own.fileText);
  const refs = own.from("make").adjusting((fact) => {
    if (fact.kind === "target" && fact.role === "prerequisite" && searchesElsewhere) return { ...fact, doubt: "gap" };
    // A variable can be overridden, and often names a folder for what is built.
    const isSpelledOut = fact.kind !== "path" || lines[fact.line - 1]?.includes(fact.text);
    return isSpelledOut ? fact : { ...fact, needsFolder: true };
  });
  stateRules(own, makefile);
  refs.pathsOrPatterns(makefile.includes.filter(({ optional }) => !optional).map(({ path }) => path));
  const oneShell = makefile.rules.some((rule) => has(rule, ".ONESHELL"));
  for (const rule of makefile.rules) readRule(refs, rule, oneShell);
};
