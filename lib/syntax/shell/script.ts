import type { Node } from "../tree-sitter.js";
import { constantsOf, roundsOf } from "./constants.js";
import { loadShellTree } from "./tree.js";
import { wordsOf, type Word } from "./words.js";

export interface ShellCommand {
  /** The program and its arguments, without leading assignments. */
  words: Word[];
  /** The targets of `>` and `>>`. */
  writes: Word[];
  /** The sources of `<`. */
  reads: Word[];
  /** Where the text of its `<<END` lies. */
  input?: { start: number; end: number };
  /** Set for `test`, `[` and `[[`. One that `asserts` is there only to fail the script where it does not hold. */
  test?: "asks" | "asserts";
  /** Its standard error goes to /dev/null. */
  hidesErrors: boolean;
  /** The subshells and functions around it, outermost first, each known by its offset. A `cd` ends with them. */
  scopes: number[];
  /** Runs only if a test holds, or may fail without harm: in or under an `if`, `case` or loop, or beside `||`. */
  guarded: boolean;
  /** The branches, loop bodies and right sides of `||` around it, outermost first, each known by its offset. */
  branches: number[];
  /** The branch after its `||`, which runs if it fails. */
  fallback?: number;
  /** Its failure is expected: it is a condition, or `||` follows with something other than an exit. */
  mayFail: boolean;
}

export interface ShellScript {
  /** In source order. */
  commands: ShellCommand[];
  functions: string[];
  /** Which of the scopes are functions. */
  functionScopes: number[];
  /** The offsets of syntax that the parser did not understand. Commands inside it are left out. */
  unparsed: number[];
}

export type ShellParser = (text: string) => ShellScript;

const SCOPES = new Set(["subshell", "command_substitution", "process_substitution", "function_definition"]);
const GUARDS = new Set(["if_statement", "case_statement", "while_statement", "for_statement", "negated_command"]);
const BRANCHES = new Set(["if_statement", "elif_clause", "else_clause", "case_item", "do_group"]);
const TESTS = /^(?:\[|test\s)/;

const fallbackOf = (node: Node, type: string) =>
  type === "list" && node.child(1)?.type === "||" ? node.lastChild : null;

function isGuard(node: Node, type: string): boolean {
  if (type !== "list") return GUARDS.has(type);
  return node.children.some((child) => child.type === "||") || TESTS.test(node.firstChild?.text.slice(0, 5) ?? "");
}

/** The children of a node whose failure does not fail the script. */
function conditionsOf(node: Node, type: string): Node[] {
  if (type === "negated_command") return node.namedChildren;
  if (type === "if_statement" || type === "while_statement") return node.childrenForFieldName("condition");
  const isCaught = type === "list" && node.child(1)?.type === "||";
  return isCaught && !/\b(?:exit|return|false|die|fail)\b(?! 0)/.test(node.lastChild?.text ?? "")
    ? node.namedChildren
    : [];
}

const isTest = (node: Node) =>
  node.type === "test_command" || (node.type === "command" && node.firstChild?.text === "test");

const areTests = (node: Node): boolean =>
  node.type === "list" ? node.child(1)?.type === "&&" && node.namedChildren.every(areTests) : isTest(node);

/** A test asserts where it stands at the top, alone or among other tests, and asks for nothing to be absent. */
function roleOfTest(test: Node): "asks" | "asserts" {
  let statement = test;
  while (statement.parent?.type === "list") statement = statement.parent;
  const isAlone = statement.parent?.type === "program" && areTests(statement);
  return isAlone && !/!|\|\||\s-o\s/.test(test.text) ? "asserts" : "asks";
}

const partsOfTest = (node: Node): Node[] =>
  /^(?:test_command|(?:unary|binary|parenthesized)_expression)$/.test(node.type)
    ? node.children.flatMap(partsOfTest)
    : [node];

const partsOf = (command: Node): Node[] =>
  command.type === "test_command"
    ? partsOfTest(command)
    : [...command.childrenForFieldName("name"), ...command.childrenForFieldName("argument")];

/** The grammar ends `a=$b.$c.zip` at the second `$`, and takes the rest for a command. */
function isTailOfAssignment(command: Node): boolean {
  const name = command.childForFieldName("name");
  return name !== null && name.startIndex > command.startIndex && name.previousSibling?.endIndex === name.startIndex;
}

/** Reads the commands of a syntax tree of the bash grammar. */
export function readShellTree(root: Node): ShellScript {
  const script: ShellScript = { commands: [], functions: [], functionScopes: [], unparsed: [] };
  const top = { scopes: [] as number[], branches: [] as number[], guarded: false, mayFail: false };
  const pending = [{ node: root, constants: constantsOf(root), isFallback: false, ...top }];
  for (let next; (next = pending.pop());) {
    const { node, constants, isFallback, ...setting } = next;
    const { scopes, branches, guarded, mayFail } = setting;
    const { type } = node;
    const previous = script.commands.at(-1);
    if (isFallback && previous) previous.fallback = node.startIndex;
    if (type === "ERROR") {
      script.unparsed.push(node.startIndex);
      continue;
    }
    if (type === "function_definition") {
      script.functions.push(node.childForFieldName("name")?.text ?? "");
      script.functionScopes.push(node.startIndex);
    }
    if (type === "test_command" || (type === "command" && !isTailOfAssignment(node))) {
      const [words, test] = [wordsOf(partsOf(node), constants), isTest(node) ? roleOfTest(node) : undefined];
      script.commands.push({ words, test, writes: [], reads: [], hidesErrors: false, ...setting });
    }
    if (type === "heredoc_redirect") {
      const [body, command] = [node.children.find((child) => child.type === "heredoc_body"), script.commands.at(-1)];
      if (body && command) command.input = { start: body.startIndex, end: body.endIndex };
    }
    if (type === "file_redirect") {
      // The grammar also files the arguments that follow a redirection under its destination.
      const [target, ...rest] = wordsOf(node.childrenForFieldName("destination"), constants);
      // In `$(<file)` no command takes the file.
      if (node.parent?.type === "command_substitution")
        script.commands.push({ words: [], writes: [], reads: [], hidesErrors: false, ...setting });
      const command = script.commands.at(-1);
      command?.words.push(...rest);
      if (target && /^\d*&?>(?!&)/.test(node.text)) command?.writes.push(target);
      // The source of a loop's `<` would be taken for that of its last command.
      if (target && /^0?<(?![&<(>])/.test(node.text) && /^command$|^\$\($/.test(node.previousSibling?.type ?? ""))
        command?.reads.push(target);
      const isDiscarded = command?.writes.some(({ text }) => text === "/dev/null");
      if (command && isDiscarded && /^[2&]>/.test(node.text)) command.hidesErrors = true;
    }
    const inner = {
      scopes: SCOPES.has(type) ? [...scopes, node.startIndex] : scopes,
      branches: BRANCHES.has(type) ? [...branches, node.startIndex] : branches,
      guarded: guarded || isGuard(node, type),
    };
    const conditions = new Set(conditionsOf(node, type).map(({ id }) => id));
    const rounds = (type === "for_statement" && roundsOf(node, constants)) || [constants];
    const fallback = fallbackOf(node, type);
    for (const round of rounds.toReversed()) {
      for (const child of node.namedChildren.toReversed()) {
        const own = {
          node: child,
          isFallback: child.id === fallback?.id,
          mayFail: mayFail || conditions.has(child.id),
        };
        // An `else` lies beside the first branch of its `if`, not within it.
        const beside = /^el(?:se|if)_clause$/.test(child.type) ? branches : inner.branches;
        const around = own.isFallback ? [...branches, child.startIndex] : beside;
        pending.push({ ...inner, ...own, constants: round, branches: around });
      }
    }
  }
  return script;
}

/** The one shell parser: for scripts, workflow steps, recipes, package scripts and `sh -c` strings. */
export async function loadShellParser(): Promise<ShellParser> {
  const withTree = await loadShellTree();
  return (text) => withTree(text, readShellTree);
}
