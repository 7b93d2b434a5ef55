import { memoize } from "../../model/collections.js";
import { replaced, sliceOf, type MappedText } from "../../model/mapped-text.js";
import { nameOf } from "../../model/paths.js";
import { loadShellParser } from "../../syntax/shell/script.js";
import { mappedWord, UNKNOWN, type Word } from "../../syntax/shell/words.js";
import type { Collector } from "../config/references/collector.js";
import { AFTER_UNKNOWN_OPTION, parseArguments } from "./arguments.js";
import { FILE_TOOLS } from "./file-tools.js";
import { History } from "./history.js";
import { NODE_TOOLS } from "./node-tools.js";
import { PACKAGE_MANAGERS } from "./package-managers.js";
import { classify } from "./programs/command-line.js";
import { PYTHON_TOOLS } from "./python-tools.js";
import { SYSTEM_TOOLS } from "./system-tools.js";
import { TASK_RUNNERS } from "./task-runners.js";
import { AS_SHELL_SCRIPT, readCall } from "./tool.js";
import { isMove, WorkingFolder } from "./working-folder.js";
import { lookedUpBy, runsInput, startedBy } from "./wrappers.js";

// Only the readers of formats that hold commands import this file, and only when one of them has to parse.
const parse = memoize(await loadShellParser());

export const TOOLS = new Map([
  ...PACKAGE_MANAGERS,
  ...NODE_TOOLS,
  ...PYTHON_TOOLS,
  ...SYSTEM_TOOLS,
  ...FILE_TOOLS,
  ...TASK_RUNNERS,
]);

const OUTPUT_OPTIONS =
  "-o --out --output --outfile --out-file --output-file --outdir --out-dir --outDir --output-dir --output-to --dest";
const INSTALLED = /^[^/]*$|^[/@]|(?:node_modules\/\.|env\/|\u{FFFC}\/)bin\/[^/]+$/u;
/** Files that no command writes. */
const WRITTEN_BY_HAND = /^(?:\.\/)?(?:README|LICEN[CS]E|COPYING|CONTRIBUTING)[^/]*$|\.(?:example|sample|template)\b/;
const WRITES_MAKEFILE = /^(?:[cq]make|[Cc]onfigure|autogen\.sh)$/;
/** A POSIX shell would drop these backslashes, so the word is probably meant for cmd. */
const WINDOWS_PATH = /^[\w.-]{1,100}(?:\\[\w.-]{1,100}){1,20}$/;
const DEEPEST = 12;

/** For commands whose programs a package manager or a hook runner supplies, and starts. */
export const inOwnEnvironment = (refs: Collector): Collector =>
  refs.adjusting((fact) => {
    if (fact.kind === "runs") return undefined;
    return fact.kind === "path" ? { ...fact, started: undefined } : fact;
  });

/** `find` and `xargs` put a file's name in the place of `{}`. */
const withUnknownFile = (text: MappedText) => replaced(text, /\{\}/g, () => UNKNOWN);

function programName(first: MappedText, args: MappedText[]): string {
  // `$PYTHON -m pytest`, and `${PREFIX}pytest`.
  if (first.text === UNKNOWN && args[0]?.text === "-m") return "python";
  return nameOf(first.text).replace(/^\u{FFFC}(?=\w)|(?<=^(?:python|pypy|pip))[\d.]+$/gu, "");
}

function stateProgram(refs: Collector, word: MappedText, { lookup = false, name = word.text } = {}): void {
  const named = classify(name, lookup);
  if (named) refs.add({ kind: "runs", call: { ...named, ...refs.rangeOf(word) } });
}

/** Windows starts its scripts by their extension, and the file may set the mode itself, on any line. */
function needsMode({ fileText }: Collector, script: string): boolean {
  const changes = fileText.match(/\bchmod\b(?:.*\\\n){0,50}.*/g) ?? [];
  const mayCover = (line: string) => line.includes(nameOf(script)) || /[*${]|\s-R|^chmod=|^chmod \S+\s*$/.test(line);
  return !/\.(?:ps1|bat|cmd|exe)$/i.test(script) && !changes.some(mayCover);
}

/** Commands that run one after another on one checkout, such as a script or the steps of a job. */
export class Session {
  readonly history = new History();
  private depth = 0;
  /** The command at hand expects that a file may be absent: it hides its complaints. */
  private isProbing = false;

  /** States a folder that a command is to run in, and moves there. */
  enter(refs: Collector, folder: MappedText | undefined): Collector {
    (this.history.hasBuilt ? refs.doubting("absent", "an earlier command may make it") : refs).paths(folder);
    return refs.in(folder);
  }

  /** Reads shell text. Returns the folder that it ends in. */
  run(start: Collector, source: MappedText): Collector {
    const script = parse(source.text);
    const folder = new WorkingFolder(this.history.watching(start), script);
    const mapped = (words: Word[]) =>
      words.map((word) =>
        mappedWord(
          source,
          WINDOWS_PATH.test(source.text.slice(word.start, word.end)) ? { ...word, text: UNKNOWN } : word,
        ),
      );
    const functions = new Set(script.functions);
    for (const at of script.unparsed.map((offset) => sliceOf(source, offset, offset))) {
      start.gap(at, "the shell syntax is not understood");
      start.add({ kind: "runs", call: { kind: "unparsed", ...start.rangeOf(at) } });
    }
    const probes = /\bgrep\b|\bjq\b|(?:\[|\btest) !? ?-[defxs] /.test(source.text);
    for (const command of script.commands) {
      const here = folder.of(command);
      let refs = command.mayFail ? here.optional() : here;
      if (command.guarded && probes && !command.mayFail)
        refs = refs.doubting("absent", "the script may test for it first");
      const words = mapped(command.words);
      here.outputs(mapped(command.writes));
      this.isProbing = command.hidesErrors;
      this.stateInputs(refs, mapped(command.reads));
      if (isMove(command)) {
        const target = words.slice(words[0]?.text === UNKNOWN ? 2 : 1).find(({ text }) => !text.startsWith("-"));
        folder.move(command, target && here.at(this.enter(refs, target).base));
      } else if (command.test) this.test(here, words, command.test === "asserts");
      else if (!functions.has(words[0]?.text ?? "")) this.runWords(refs, words);
      if (command.input && runsInput(words)) this.run(refs, sliceOf(source, command.input.start, command.input.end));
    }
    return start.at(folder.of({ scopes: [], branches: [] }).base);
  }

  /** Reads one command line that is split into words already. */
  runWords(refs: Collector, words: MappedText[]): void {
    const [first, ...args] = words;
    if (!first || this.depth > DEEPEST) return;
    this.depth++;
    stateProgram(refs, first);
    for (const name of lookedUpBy(words)) stateProgram(refs, name, { lookup: true });
    const started = startedBy(words);
    if (started.length === 0 || TOOLS.has(nameOf(first.text))) this.start(refs, first, args);
    for (const inner of started) {
      const inside = inner.elsewhere ? refs.at(undefined) : refs;
      if (inner.unsure) {
        refs.gap(first, AFTER_UNKNOWN_OPTION);
        stateProgram(refs, first, { name: UNKNOWN });
        this.history.hasBuilt = true;
      } else if ("script" in inner) this.run(inside, withUnknownFile(inner.script));
      else this.runWords(inside, inner.words.map(withUnknownFile));
    }
    this.depth--;
  }

  /** A test that only asks expects that its file may be absent, and so does one that checks what a command made. */
  private test(refs: Collector, words: MappedText[], asserts: boolean): void {
    if (asserts && !this.history.hasWritten && !this.history.hasBuilt)
      this.stateInputs(
        refs,
        words.filter((_, index) => /^-[defrsx]$/.test(words[index - 1]?.text ?? "")),
      );
    else this.history.mention(refs, words);
  }

  /** Any command may write a data file, so a missing one is a warning, and after a command only among tracked files. */
  private stateInputs(refs: Collector, files: MappedText[]): void {
    const { hasBuilt, hasWritten } = this.history;
    const inputs = refs.doubting("absent", "another command may write it first");
    for (const file of this.isProbing ? [] : files.filter(({ text }) => !/^-|^$|[*?{=:]/.test(text))) {
      inputs.paths(file, { needsFolder: (hasBuilt || hasWritten) && !WRITTEN_BY_HAND.test(file.text) });
    }
  }

  private start(refs: Collector, first: MappedText, args: MappedText[]): void {
    const { history } = this;
    const isInstalled = INSTALLED.test(first.text);
    if (!isInstalled) {
      // A program with no extension may have just been compiled.
      const isBinary = history.hasBuilt && !/\.(?!exe$|out$|test$)\w+$|^(?:gradle|mvn)w$/.test(nameOf(first.text));
      const own = isBinary ? refs.doubting("absent", "an earlier command may build it") : refs;
      own.paths(first, {
        needsFolder: isBinary || undefined,
        started: needsMode(refs, first.text),
        ...AS_SHELL_SCRIPT,
      });
    }
    const tool = isInstalled ? TOOLS.get(programName(first, args)) : undefined;
    if (tool) {
      readCall(tool, {
        args,
        refs,
        run: (words, inner = refs) => {
          this.runWords(inOwnEnvironment(inner), words);
        },
        runText: (text) => {
          this.run(inOwnEnvironment(refs), text);
        },
        inputs: (files) => {
          this.stateInputs(refs, files);
        },
        changes: (files) => {
          history.change(refs, files);
        },
        fills: (folder) => {
          history.fill(refs, folder?.text);
        },
        replaces: () => (history.hasReplaced = true),
      });
    } else refs.outputs(parseArguments(args, { valued: OUTPUT_OPTIONS, unbundled: true }).values(OUTPUT_OPTIONS));
    history.hasWritten ||= tool?.leaves !== "nothing";
    history.hasBuilt ||= !tool || tool.leaves === "programs";
    if (!tool || tool.writesArguments) history.change(refs, tool ? args.slice(1) : args);
    if (WRITES_MAKEFILE.test(nameOf(first.text))) history.change(refs, [{ text: "Makefile" }]);
  }
}
