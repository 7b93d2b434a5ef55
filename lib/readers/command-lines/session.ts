import { memoize } from "../../model/collections.js";
import type { Excerpt } from "../../model/excerpt.js";
import { ancestorsOf, nameOf, resolvePath } from "../../model/paths.js";
import type { Base, ConfigFact } from "../../model/references.js";
import type { Collector } from "../references/collector.js";
import { loadShellParser, type ShellCommand } from "../shell/script.js";
import { UNKNOWN } from "../shell/words.js";
import { inlineScriptOf, unwrapped } from "../shell/wrappers.js";
import { isAmong, parseArguments, type Program } from "./arguments.js";
import { NODE_TOOLS } from "./node-tools.js";
import { PACKAGE_MANAGERS } from "./package-managers.js";
import { PYTHON_TOOLS } from "./python-tools.js";
import { SYSTEM_TOOLS } from "./system-tools.js";
import { isMove, WorkingFolder } from "./working-folder.js";

// Only the readers of formats that hold commands import this file, and only when one of them has to parse.
const parse = memoize(await loadShellParser());

const PROGRAMS = new Map<string, Program>([...PACKAGE_MANAGERS, ...NODE_TOOLS, ...PYTHON_TOOLS, ...SYSTEM_TOOLS]);
const WRITES_NOTHING = "echo printf cat chmod rm rimraf set export true false exit sleep pwd date head tail wc diff";
const OUTPUT_OPTIONS =
  "-o --out --output --outfile --out-file --output-file --outdir --out-dir --outDir --output-dir --output-to --dest";
const DEEPEST = 12;

const keyOf = (base: Base, path: string) =>
  resolvePath(base.folder.replace(/\.\./g, "^"), path.replace(/\.\./g, "^")) ?? "";

/** Commands that run one after another on one checkout, such as a script or the steps of a job. */
export class Session {
  /** Paths that were tested for, or given to a program that may write them. */
  private readonly mentioned = new Set<string>();
  /** Folders that got files with unknown names. */
  private readonly filled = new Set<string>();
  private hasBuilt = false;
  private depth = 0;

  /** Gives the benefit of the doubt to paths that earlier commands may have made. */
  watching(refs: Collector): Collector {
    return refs.adjusting((fact) => (this.mayExist(fact) ? { ...fact, doubt: "gap" } : fact));
  }

  private mayExist(fact: ConfigFact): fact is ConfigFact & { kind: "path" | "pattern" } {
    if (fact.kind !== "path" && fact.kind !== "pattern") return false;
    const key = keyOf(fact.base, fact.kind === "path" ? fact.path : (fact.globs[0] ?? ""));
    return this.mentioned.has(key) || [key, ...ancestorsOf(key)].some((folder) => this.filled.has(folder));
  }

  fill(refs: Collector, folder = "."): void {
    const place = refs.place(folder);
    if (place) this.filled.add(keyOf(place.base, place.path));
    else if (folder.startsWith(UNKNOWN) && !folder.includes("/")) this.filled.add("");
  }

  mention(refs: Collector, words: readonly { text: string }[]): void {
    for (const { text } of words) {
      const place = refs.place(text.replace(/^-[\w-]+=/, ""));
      if (place) this.mentioned.add(keyOf(place.base, place.path));
    }
  }

  /** States a folder that a command is to run in, and moves there. */
  enter(refs: Collector, folder: Excerpt | undefined): Collector {
    (this.hasBuilt ? refs.doubting() : refs).paths(folder);
    return refs.in(folder);
  }

  /** Reads shell text. Returns the folder that it ends in. */
  run(start: Collector, source: Excerpt): Collector {
    const script = parse(source.text);
    const folder = new WorkingFolder(this.watching(start), script);
    const excerpts = (words: ShellCommand["words"]) =>
      words.map(({ text, start: at }): Excerpt => ({
        text,
        offsetOf: (index) => source.offsetOf(at + Math.min(index, 1)),
      }));
    for (const at of script.unparsed)
      start.gap({ text: "", offsetOf: () => source.offsetOf(at) }, "the shell syntax is not understood");
    const probes = /\bgrep\b|\bjq\b|(?:\[|\btest) !? ?-[defxs] /.test(source.text);
    for (const command of script.commands) {
      const here = folder.of(command);
      const refs = command.mayFail || (command.guarded && probes) ? here.doubting() : here;
      const words = excerpts(command.words);
      if (command.guarded) this.mention(here, script.tested.slice(0, 200));
      here.outputs(excerpts(command.writes));
      if (isMove(command)) {
        const target = words.slice(1).find(({ text }) => !text.startsWith("-"));
        folder.move(command, target && here.at(this.enter(refs, target).base));
      } else if (!script.functions.includes(words[0]?.text ?? "")) this.runWords(refs, words);
    }
    return start.at(folder.of({ scopes: [], branches: [] }).base);
  }

  /** Reads one command line that is split into words already. */
  runWords(refs: Collector, words: Excerpt[]): void {
    const [first, ...args] = words;
    if (!first || this.depth > DEEPEST) return;
    this.depth++;
    const [inner, script] = [unwrapped(words), inlineScriptOf(words)];
    const moves = inner && args.slice(0, -inner.length).some(({ text }) => /^(?:-[CD]|--chdir)/.test(text));
    if (inner)
      this.runWords(
        moves ? refs.at(undefined) : refs,
        inner.filter(({ text }) => !text.includes("{}")),
      );
    else if (script) this.run(refs, script);
    else this.start(refs, first, args);
    this.depth--;
  }

  private start(refs: Collector, first: Excerpt, args: Excerpt[]): void {
    const isInstalled =
      !first.text.includes("/") || /^\/|(?:node_modules\/\.|venv\/|\u{FFFC}\/)bin\/[^/]+$/u.test(first.text);
    // A program with no extension may have just been compiled.
    const isBinary = this.hasBuilt && !/\.(?!exe$)\w+$/.test(nameOf(first.text));
    if (!isInstalled)
      (isBinary ? refs.doubting(first.text.lastIndexOf("/") < 2 ? "gap" : "warning") : refs).paths(first);
    const name = nameOf(first.text).replace(/(?<=^(?:python|pypy|pip))[\d.]+$/, "");
    const program = isInstalled ? PROGRAMS.get(name) : undefined;
    program?.({
      program: name,
      args,
      refs,
      run: (words, inner = refs) => {
        this.runWords(inner, words);
      },
      runScript: (script) => this.run(refs, script),
      fills: (folder) => {
        this.fill(refs, folder?.text);
      },
    });
    if (isAmong(WRITES_NOTHING, name)) return;
    if (!program || isAmong("make go cargo", name)) this.hasBuilt = true;
    if (!program) refs.outputs(parseArguments(args, { valued: OUTPUT_OPTIONS }).values(OUTPUT_OPTIONS));
    if (!program || isAmong("node python sh bash cargo", name)) this.mention(refs, program ? args.slice(1) : args);
  }
}
