import { memoize } from "../../model/collections.js";
import type { MappedText } from "../../model/mapped-text.js";
import { SHELL_SCRIPT } from "../../model/references.js";
import type { Collector, PathOptions } from "../config/references/collector.js";
import { modulesOrFiles } from "../config/references/npm-names.js";
import { AFTER_UNKNOWN_OPTION, isAmong, parseArguments, type Arguments, type Grammar } from "./arguments.js";

/** A command line in the course of being read. */
export interface Call {
  args: MappedText[];
  /** Based in the working folder. */
  refs: Collector;
  /** Reads a command line that this one starts with the project's packages on PATH. */
  run(words: MappedText[], refs?: Collector): void;
  /** The same for shell text. */
  runText(text: MappedText): void;
  /** States data files that it must read. */
  inputs(files: MappedText[]): void;
  /** Notes that it edits files in place. */
  changes(files: MappedText[]): void;
  /** Notes that files with unknown names appear in a folder, by default the working one. */
  fills(folder?: MappedText): void;
  /** Notes that the tracked files may be others from here on. */
  replaces(): void;
}

/** What is known of a program's command line. Options that name something are all valued. */
export interface Tool extends Grammar {
  /** Options that name a file which must exist. */
  reads?: string;
  /** The same for the program's own config file, which is then read as `readAs` says. */
  config?: string;
  readAs?: string;
  /** That config may also be a package. */
  sharesConfig?: boolean;
  /** The paths in that config start where the program runs, or else where this option says. */
  startsAtCaller?: boolean;
  startsAt?: string;
  /** Options that name a Node module. */
  loads?: string;
  /** Options that name something to create. */
  writes?: string;
  /** The option that changes the working folder. */
  moves?: string;
  /** `script`: the first is a file that it runs. `paths`: all are sources. `inputs`: all are data files. */
  operands?: "script" | "paths" | "inputs";
  /** How that script is read, if at all. */
  script?: PathOptions;
  /** Words that are subcommands, and so never paths. */
  notOperands?: string;
  /** With one of these options the operands are no paths, or need not exist. */
  unless?: string;
  lookup?: PathOptions["lookup"];
  /** How the operands are looked up instead, given the options. */
  lookupWith?(args: Arguments): PathOptions["lookup"];
  /** What it may leave behind: no file, or a compiled program. By default, files that are no programs. */
  leaves?: "nothing" | "programs";
  /** It may write the files that its arguments name. */
  writesArguments?: boolean;
  /** By their names, parted by blanks. The other fields then tell of the options before the subcommand. */
  subcommands?: Record<string, Tool>;
  more?(args: Arguments, refs: Collector, call: Call): void;
}

export const AS_SHELL_SCRIPT: PathOptions = { readAs: SHELL_SCRIPT, startsAtCaller: true };

export const grammarOf = memoize((tool: Tool): Grammar => ({
  valued: [tool.valued, tool.reads, tool.config, tool.startsAt, tool.loads, tool.writes, tool.moves].join(" "),
  switches: tool.switches,
  pairs: tool.pairs,
  takesPlus: tool.takesPlus,
  stops: tool.stops ?? (tool.operands === "script" || tool.subcommands !== undefined),
  unbundled: tool.unbundled,
}));

/** States operands as paths. One that follows an unknown option is counted as not checked. */
export function sourceOperands(refs: Collector, args: Arguments, words: MappedText[], options: PathOptions = {}): void {
  for (const word of words) {
    // pytest names a test after `::`.
    const path = { ...word, text: word.text.split("::")[0] ?? "" };
    if (/^[-@]|=|^$/.test(path.text)) continue;
    if (args.unsure.has(word)) refs.gap(word, AFTER_UNKNOWN_OPTION);
    else refs.pathsOrPatterns(path, options);
  }
}

export const sureOperands = ({ operands, unsure }: Arguments): MappedText[] =>
  operands.filter((word) => !unsure.has(word));

/** The same, and the others are counted as not checked. */
export function judgedOperands(refs: Collector, args: Arguments): MappedText[] {
  for (const word of args.unsure) refs.gap(word, AFTER_UNKNOWN_OPTION);
  return sureOperands(args);
}

function readOperands(tool: Tool, args: Arguments, refs: Collector, call: Call): void {
  const { operands } = args;
  const lookup = tool.lookupWith?.(args) ?? tool.lookup;
  if (args.has(tool.unless) || isAmong(tool.notOperands, operands[0]?.text ?? "")) return;
  if (tool.operands === "script") sourceOperands(refs, args, operands.slice(0, 1), { lookup, ...tool.script });
  else if (tool.operands === "paths") sourceOperands(refs, args, operands, { lookup });
  else if (tool.operands === "inputs") call.inputs(judgedOperands(refs, args));
}

/** Some tools take settings, a number or a preset in place of a file, and `-cw` may be two switches. */
function filesOf({ options }: Arguments, names: string | undefined): MappedText[] {
  return options.flatMap(({ name, value, isAttached }) => {
    if (!value || !isAmong(names, name.text) || (isAttached && /^[a-z]+$/i.test(value.text))) return [];
    return /^(?:-|false|true|none|\d*)$|[=\s]|^\{|^\w{2,}:/i.test(value.text) ? [] : value;
  });
}

function readConfig(tool: Tool, args: Arguments, refs: Collector): void {
  const { lookup, readAs, startsAtCaller } = tool;
  const root = args.values(tool.startsAt).at(-1);
  const startsAt = root && refs.place(root.text)?.path;
  for (const file of filesOf(args, tool.config)) {
    const isPackage = tool.sharesConfig && !/^\.|^[^@].*\.(?:[cm]?[jt]s|json\w?|ya?ml)$/.test(file.text);
    if (isPackage) modulesOrFiles(refs, file);
    else refs.pathsOrPatterns(file, { lookup, readAs, startsAt, startsAtCaller: root ? !startsAt : startsAtCaller });
  }
}

export function readCall(tool: Tool, call: Call): void {
  const args = parseArguments(call.args, grammarOf(tool));
  const refs = args.values(tool.moves).reduce((outer, folder) => outer.in(folder), call.refs);
  refs.pathsOrPatterns(filesOf(args, tool.reads), { lookup: tool.lookup });
  readConfig(tool, args, refs);
  modulesOrFiles(refs, filesOf(args, tool.loads));
  refs.outputs(args.values(tool.writes));
  const [command, ...rest] = args.operands;
  const inner = Object.entries(tool.subcommands ?? {}).find(([names]) => isAmong(names, command?.text ?? ""))?.[1];
  if (!command || !inner) readOperands(tool, args, refs, call);
  else if (args.unsure.has(command)) refs.gap(command, AFTER_UNKNOWN_OPTION);
  else readCall(inner, { ...call, refs, args: rest });
  tool.more?.(args, refs, call);
}

/** Reads the arguments that a tool's config file adds to its command line. */
export function readArguments(tool: Tool, refs: Collector, args: MappedText[]): void {
  const nothing = () => undefined;
  readCall(tool, {
    args,
    refs,
    run: nothing,
    runText: nothing,
    inputs: nothing,
    changes: nothing,
    fills: nothing,
    replaces: nothing,
  });
}
