import { isDeepStrictEqual } from "node:util";
import type { ShellCommand, ShellScript } from "../../syntax/shell/script.js";
import { UNKNOWN } from "../../syntax/shell/words.js";
import type { Collector } from "../config/references/collector.js";

interface Move {
  from: Collector;
  to: Collector;
  command: ShellCommand;
}

const startsWith = (whole: number[], start: number[]) => start.every((offset, index) => whole[index] === offset);

const hasFailedIn = ({ branches }: Pick<ShellCommand, "branches">, { command: { fallback } }: Move) =>
  fallback !== undefined && branches.includes(fallback);

/** Makefiles put a variable before a command to keep it quiet, as in `$Q cd web`. */
export const isMove = ({ words: [first, second] }: ShellCommand): boolean =>
  /^(?:cd|pushd|popd)$/.test((first?.text === UNKNOWN ? second : first)?.text ?? "");

/** Follows `cd` through a script. After one that may or may not have happened, the folder is unknown. */
export class WorkingFolder {
  private readonly moves: Move[] = [];
  private readonly pushed: Collector[] = [];
  private readonly functionScopes: Set<number>;
  private readonly hasMoves: boolean;
  private readonly movesInFunctions: boolean;

  constructor(
    private readonly start: Collector,
    script: ShellScript,
  ) {
    const moves = script.commands.filter(isMove);
    this.functionScopes = new Set(script.functionScopes);
    this.hasMoves = moves.length > 0;
    this.movesInFunctions = moves.some(({ scopes }) => this.functionScopes.has(scopes.at(-1) ?? -1));
  }

  of(command: Pick<ShellCommand, "scopes" | "branches">): Collector {
    // A function runs wherever it is called, and may move its caller.
    const isLost =
      this.movesInFunctions || (this.hasMoves && command.scopes.some((scope) => this.functionScopes.has(scope)));
    if (isLost) return this.start.at(undefined);
    let last;
    while ((last = this.moves.at(-1)) && !startsWith(command.scopes, last.command.scopes)) this.moves.pop();
    // What follows `cd x ||` runs where that move began.
    if (last && hasFailedIn(command, last)) return last.from;
    if (!last) return this.start;
    return startsWith(command.branches, last.command.branches) ? last.to : last.to.at(undefined);
  }

  /** `target` is where an operand leads; undefined where there is none. */
  move(command: ShellCommand, target: Collector | undefined): void {
    const here = this.of(command);
    const [program, operand] = command.words.map(({ text }) => text);
    const goesBack = program === "popd" || operand === "-";
    const previous = program === "popd" ? this.pushed.pop() : this.moves.length === 1 ? this.start : undefined;
    if (program === "pushd") this.pushed.push(here);
    const [to, last] = [(goesBack ? previous : target) ?? here.at(undefined), this.moves.at(-1)];
    // `a && cd x || cd x` ends in x either way.
    const isRetry = last && hasFailedIn(command, last) && isDeepStrictEqual(last.to.base, to.base);
    this.moves.push({ from: here, to, command: isRetry ? { ...command, branches: last.command.branches } : command });
  }
}
