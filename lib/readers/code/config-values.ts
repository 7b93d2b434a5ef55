import type { ts } from "ts-morph";
import { itemsOf, SPREAD, type DataNode, type Parsed } from "../../model/data.js";
import { locator } from "../../model/position.js";
import type { Span } from "../../model/reader.js";
import { syntaxErrorIn } from "../../syntax/script.js";
import { OWN_FOLDER, UNKNOWN } from "../../syntax/shell/words.js";
import { outlineScript } from "./front-ends/javascript.js";
import { bind } from "./ir/binder.js";
import { Evaluator } from "./ir/evaluator.js";
import { dottedName, lastNameOf, type Call, type Expr, type Fields } from "./ir/model.js";
import { HOLES, type Value } from "./ir/values.js";

/** Helpers that hand their arguments on as the config. */
const PASSES_ON = /^(?:define\w*|config|merge\w*|with[A-Z]\w*|create\w*Config|freeze)$/;
const OWN_FOLDER_NAMES = /^(?:_{0,2}dirname|import\.meta\.dirname)$/;
const MOST_ITEMS = 10_000;

const unknown = ({ start, end }: Span): DataNode => ({ type: "unknown", start, end });
const list = ({ start, end }: Span, items: DataNode[]): DataNode =>
  items.length > MOST_ITEMS ? unknown({ start, end }) : { type: "list", items, start, end };
const mapOf = ({ start, end }: Span, key: string, value: DataNode): DataNode => ({
  type: "map",
  entries: new Map([[key, value]]),
  start,
  end,
});

/** Gives the evaluator's values the shape of data. Where the code may go two ways, both are listed. */
class DataBuilder {
  private readonly known = new Map<Expr, DataNode>();

  constructor(private readonly evaluator: Evaluator) {}

  /** `around` places an expression that has no place of its own. */
  of(expr: Expr, around: Span): DataNode {
    const { start = around.start, end = around.end } = "end" in expr ? expr : around;
    if (expr.kind === "unknown") return unknown(around);
    if (!this.known.has(expr)) {
      // A value that holds itself meets this.
      this.known.set(expr, unknown({ start, end }));
      this.known.set(expr, this.build(expr, { start, end }));
    }
    return this.known.get(expr) ?? unknown(around);
  }

  all(exprs: Expr[], at: Span): DataNode {
    return list(
      at,
      exprs.flatMap((expr) => itemsOf(this.of(expr, at))),
    );
  }

  private build(expr: Expr, at: Span): DataNode {
    if (expr.kind === "spread") return this.of(expr.of, at);
    if (expr.kind === "either") return this.all(expr.options, at);
    if (expr.kind === "list") {
      const isTuple = (item: Expr, node: DataNode) => item.kind === "list" && itemsOf(node)[0]?.type === "scalar";
      const nodes = expr.items.map((item) => [item, this.of(item, at)] as const);
      return list(
        at,
        nodes.flatMap(([item, node]) => (isTuple(item, node) ? [node] : itemsOf(node))),
      );
    }
    // The evaluator bounds its lists, and loses the places of their items.
    const [only, second] = expr.kind === "name" ? this.evaluator.assignedTo(expr) : [];
    if (only && !second && only.kind !== "join" && only.kind !== "parameter") return this.of(only, at);
    return (expr.kind === "call" && this.helperCall(expr)) || this.values(this.evaluator.valuesOf(expr), at);
  }

  private values(values: Value[], at: Span): DataNode {
    const [only, ...others] = values.map((value) => this.value(value, at));
    return only && others.length === 0 ? only : list(at, [only ?? unknown(at), ...others].flatMap(itemsOf));
  }

  private value(value: Value, at: Span): DataNode {
    if (value.kind === "boolean") return { type: "scalar", value: value.value, ...at };
    if (value.kind === "fields") return this.map(value, at);
    if (value.kind === "items")
      return list(
        at,
        value.items.flatMap((item) => itemsOf(this.values(item, at))),
      );
    // Only the maps and lists that a function returns count: a string could be anything, such as a command.
    if (value.kind === "routine")
      return list(
        at,
        itemsOf(this.all(value.returns, at)).map((node) => (node.type === "scalar" ? unknown(at) : node)),
      );
    const { text, start, end, isNumber } = this.evaluator.holes.asText(value);
    const source = this.evaluator.holes.sourceOf(text.charAt(0));
    const isInOwnFolder = source?.kind === "external" && OWN_FOLDER_NAMES.test(dottedName(source));
    const rest = isInOwnFolder ? text.slice(1) : text;
    if (isNumber || rest.includes(UNKNOWN) || rest.search(HOLES) !== -1 || (start < 0 && !isInOwnFolder))
      return unknown(at);
    return {
      type: "scalar",
      value: isInOwnFolder ? OWN_FOLDER + rest : rest,
      ...(end === undefined ? at : { start, end }),
    };
  }

  private map({ written }: Fields, around: Span): DataNode {
    const entries = new Map<string, DataNode>();
    for (const { key, value, at = around } of written) {
      const node = this.of(value, at);
      if (value.kind !== "spread") {
        if (key.kind === "text") entries.set(key.text, { ...node, keyStart: at.start });
      } else if (node.type === "map") for (const entry of node.entries) entries.set(...entry);
      else entries.set(SPREAD, unknown(at));
    }
    return { type: "map", entries, ...around };
  }

  private helperCall(call: Call): DataNode | undefined {
    const { callee, args } = call;
    const [name = "", receiver] = [lastNameOf(callee), callee.kind === "member" ? callee.of : undefined];
    const [first] = args;
    if (!first) return undefined;
    if (receiver && name === "filter") return lastNameOf(first) === "Boolean" ? this.of(receiver, call) : unknown(call);
    if (receiver && name === "concat") return this.all([receiver, ...args], call);
    // ESLint's FlatCompat takes the settings of a legacy config.
    if (/[cC]ompat$/.test(lastNameOf(receiver) ?? "") && /^(?:extends|plugins|config)$/.test(name))
      return mapOf(call, "compat", name === "config" ? this.of(first, call) : mapOf(call, name, this.all(args, call)));
    // Storybook's own template passes each addon's name through this.
    if (name === "getAbsolutePath") return this.of(first, call);
    if (name === "globalIgnores") return mapOf(call, "ignores", this.of(first, call));
    if (!PASSES_ON.test(name)) return undefined;
    // A bare string is no config, but a name from which the helper makes one.
    const nodes = args.map((arg) => this.of(arg, call));
    return list(
      call,
      nodes.flatMap((node) => (node.type === "scalar" ? unknown(call) : itemsOf(node))),
    );
  }
}

/** What config written as code exports, as data. */
export function exportedConfig(file: ts.SourceFile): Parsed {
  const error = syntaxErrorIn(file);
  if (error) {
    const message = typeof error.messageText === "string" ? error.messageText : error.messageText.messageText;
    return { fault: { ...locator(file.text)(Math.min(error.start, file.text.trimEnd().length)), message } };
  }
  const evaluator = new Evaluator(bind(outlineScript(file), file.text.length));
  const [{ exports, hidesTop, top }, data] = [evaluator.code, new DataBuilder(evaluator)];
  const main = exports.get("default");
  const written = main?.kind === "fields" ? main.fields : undefined;
  // CommonJS may also export its settings one by one.
  const named = hidesTop
    ? []
    : [...exports].filter(([name]) => name !== "default" && !written?.has(name) && !top.bindings.get(name)?.importedAt);
  const items = [
    ...(main ? itemsOf(data.of(main, top.span)) : []),
    ...named.map(([name, value]) => mapOf(top.span, name, data.of(value, top.span))),
  ];
  return { root: main || named.length > 0 ? list(top.span, items) : unknown(top.span) };
}
