import { groupBy } from "../../../model/collections.js";
import { locator } from "../../../model/position.js";
import type { ShellParser } from "../../shell/script.js";
import { UNKNOWN } from "../../shell/words.js";
import { Evaluator } from "../code/evaluator.js";
import { dottedName, text, type Call, type Code, type Expr, type Parameter, type Routine } from "../code/model.js";
import { HOLES, itemsIn, type Value } from "../code/values.js";
import { candidatesOf, type Candidate } from "./call-arguments.js";
import { classify, offsetOfName, programWordsIn } from "./command-line.js";
import type { ForeignName, ProgramFact, Spawner, Wrapper } from "./facts.js";

type Through = ForeignName & { wrapper: number };

interface Spawn {
  call: Call;
  spawner: Spawner;
  through?: Through;
}

/** What another file can import, by name. */
function exportsOf({ top, exports }: Code): Map<string, Expr> {
  const topLevel = [...top.bindings].filter(([, binding]) => binding.importedAt === undefined);
  const uses = topLevel.map(([name]): [string, Expr] => [
    name,
    { kind: "name", name, scope: top, start: top.span.end },
  ]);
  return new Map([...uses, ...exports]);
}

/** Follows one file's spawner calls outwards, through each function that passes the program on. */
class ProgramFinder {
  private readonly evaluator: Evaluator;
  private readonly facts = new Map<string, ProgramFact>();
  private readonly wrappers = new Map<Routine, Map<string, Spawner>>();
  private readonly callers: Map<Routine, { call: Call }[]>;
  private readonly locate;

  constructor(
    private readonly code: Code,
    private readonly source: string,
    private readonly parse: ShellParser,
  ) {
    this.evaluator = new Evaluator(code);
    this.locate = locator(source);
    const targets = code.calls.flatMap((call) => this.routinesOf(call.callee).map((routine) => ({ routine, call })));
    this.callers = groupBy(targets, ({ routine }) => routine);
  }

  find(spawnsOf: (call: Call, callee: ForeignName & { kind: "external" }) => Spawn[]): ProgramFact[] {
    const pending = this.code.calls.flatMap((call) =>
      this.evaluator.externalsOf(call.callee).flatMap((callee) => spawnsOf(call, callee)),
    );
    for (const spawn of pending) {
      for (const candidate of candidatesOf(spawn.call, spawn.spawner, this.evaluator, this.parse)) {
        const source = this.evaluator.holes.sourceOf(candidate.text);
        if (source?.kind !== "parameter") this.record(spawn, candidate, source);
        else {
          for (const outer of this.spawnsThrough(source, spawn, candidate)) pending.push(outer);
          if (!this.callers.has(source.routine)) this.record(spawn, candidate);
        }
      }
    }
    return [...this.facts.values()];
  }

  exportedWrappers(): Wrapper[] {
    if (this.wrappers.size === 0) return [];
    return [...exportsOf(this.code)].flatMap(([name, value]) =>
      this.routinesOf(value)
        .flatMap((routine) => [...(this.wrappers.get(routine)?.values() ?? [])])
        .map((spawner) => ({ name, spawner })),
    );
  }

  private routinesOf(callee: Expr): Routine[] {
    const orConstructor = (value: Value) =>
      value.kind === "fields" ? this.evaluator.memberOf(value, text("constructor", 0)) : [value];
    return this.evaluator
      .valuesOf(callee)
      .flatMap(orConstructor)
      .filter((value) => value.kind === "routine");
  }

  /** A function whose parameter is the program is a spawner itself. */
  private spawnsThrough(
    { routine, index, keyword, field }: Parameter,
    { through }: Spawn,
    { lookup }: Candidate,
  ): Spawn[] {
    const spawner: Spawner = { form: lookup ? "lookup" : "argv", index, keywords: [keyword], field };
    const known = this.wrappers.get(routine) ?? new Map<string, Spawner>();
    const key = JSON.stringify([spawner, through]);
    if (known.has(key)) return [];
    this.wrappers.set(routine, known.set(key, spawner));
    return (this.callers.get(routine) ?? []).map(({ call }) => ({ call, spawner, through }));
  }

  private record({ call, through }: Spawn, candidate: Candidate, constant?: ForeignName): void {
    const named = classify(candidate.text.replace(HOLES, UNKNOWN), candidate.lookup);
    if (!named) return;
    const from = candidate.start > call.start && candidate.start < call.end ? candidate.start : call.start;
    const spelled = named.kind === "computed" ? undefined : offsetOfName(this.source, named.program, from, call.end);
    const fact: ProgramFact = {
      ...named,
      ...this.locate(spelled ?? call.start),
      ...(constant && { constant: { module: constant.module, path: constant.path } }),
      ...(through && { through }),
    };
    this.facts.set(JSON.stringify(fact), fact);
  }
}

/** The programs that a file runs by its language's spawners, and the wrappers that it offers to other files. */
export function programsInCode(
  code: Code,
  source: string,
  parse: ShellParser,
  spawnerNamed: (name: string) => Spawner | undefined,
): ProgramFact[] {
  const finder = new ProgramFinder(code, source, parse);
  const calls = finder.find((call, callee) => {
    const spawner = spawnerNamed(dottedName(callee));
    return spawner ? [{ call, spawner }] : [];
  });
  return [
    ...calls,
    ...finder.exportedWrappers().map((wrapper) => ({ kind: "wrapper" as const, ...wrapper })),
    ...code.unparsed.map((offset) => ({ kind: "unparsed" as const, ...locator(source)(offset) })),
  ];
}

/** The programs that a file runs by imported functions with the names of `wrappers`. */
export function programsThroughWrappers(code: Code, source: string, parse: ShellParser, wrappers: Wrapper[]) {
  const byName = groupBy(wrappers.entries(), ([, { name }]) => name);
  return new ProgramFinder(code, source, parse).find((call, { module, path }) =>
    (byName.get(path.at(-1) ?? "default") ?? []).map(([wrapper, { spawner }]) => ({
      call,
      spawner,
      through: { module, path, wrapper },
    })),
  );
}

export interface ProgramConstant {
  /** As in `FFMPEG`, or `TOOLS.video` for a field. */
  name: string;
  program: string;
}

/** The program that each of a file's exported constants would start. */
export function programConstants(code: Code, parse: ShellParser, wanted: string[]): ProgramConstant[] {
  const evaluator = new Evaluator(code);
  const exported = exportsOf(code);
  return wanted.flatMap((name) => {
    const [first = "", ...keys] = name.split(".");
    const root = exported.get(first || "default");
    const values = keys.reduce(
      (owners, key) => owners.flatMap((owner) => evaluator.memberOf(owner, text(key, 0))),
      root ? evaluator.valuesOf(root) : [],
    );
    return values
      .flatMap((value) => itemsIn(value)[0] ?? [])
      .flatMap((head) => programWordsIn(evaluator.holes.asText(head).text.replace(HOLES, UNKNOWN), parse) ?? [])
      .flatMap(({ word }) => {
        const named = classify(word.text, false);
        return named?.kind === "run" ? [{ name, program: named.program }] : [];
      });
  });
}
