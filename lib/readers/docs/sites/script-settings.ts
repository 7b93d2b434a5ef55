import { groupBy } from "../../../model/collections.js";
import { ranger, type Range } from "../../../model/position.js";
import type { Reader } from "../../../model/reader.js";

/** A string, a flag or a key of a config script. Tokens are enough for these, and a syntax tree costs far more. */
export interface Literal {
  /** The object keys and called functions around it, outermost first. */
  keys: string[];
  /** A string's text, or "true" or "false". A substitution is `*`. Undefined for a key's computed or nested value. */
  value?: string;
  /** Tells the literals of one object from those of another. */
  object: number;
  /** For a string that is a key's whole value or a whole item of a list, the range of its text. */
  range?: Range;
  isItem?: boolean;
  /** For a key, that its value is more than one literal, list or object. */
  isComputed?: boolean;
  /** Set by whoever reads the file. */
  path?: string;
}

interface Token {
  type: string;
  value: string;
  /** Where the text of a plain string starts. */
  start?: number;
}

const SKIPPED = /Comment|WhiteSpace|LineTerminator/;
const MOST_KEYS = 8;

/** A template with substitutions becomes one string. */
function meaningful(tokens: Iterable<Token>): Token[] {
  const kept: Token[] = [];
  let [depth, template, end] = [0, "", 0];
  for (const { type, value } of tokens) {
    end += value.length;
    if (type === "TemplateHead" && depth++ === 0) template = `${value.slice(1, -2)}*`;
    else if (type === "TemplateMiddle" && depth === 1) template += `${value.slice(1, -2)}*`;
    else if (type === "TemplateTail" && --depth === 0)
      kept.push({ type: "text", value: template + value.slice(1, -1) });
    else if (depth > 0 || SKIPPED.test(type)) continue;
    else if (type === "StringLiteral" || type === "NoSubstitutionTemplate")
      kept.push({ type: "text", value: value.slice(1, -1), start: end - value.length + 1 });
    else kept.push({ type, value });
  }
  return kept;
}

/** Where a key's value is a constant that holds one string, puts that string there. */
function withConstants(tokens: Token[]): Token[] {
  const markAt = (index: number) => (tokens[index]?.type === "Punctuator" ? tokens[index].value : "");
  const declared = groupBy(
    [...tokens.keys()].filter((index) => tokens[index - 1]?.value === "const" && markAt(index + 1) === "="),
    (index) => tokens[index]?.value,
  );
  return tokens.flatMap((token, index) => {
    const [at, ...others] = (token.type === "IdentifierName" && declared.get(token.value)) || [];
    if (at === undefined || others.length > 0 || !/^[,}]$/.test(markAt(index + 1))) return token;
    const text = tokens[at + 2];
    if (text?.start === undefined || !/^;?$/.test(markAt(at + 3))) return token;
    if (markAt(index - 1) === ":") return text;
    return /^[{,]$/.test(markAt(index - 1)) ? [token, { type: "Punctuator", value: ":" }, text] : token;
  });
}

function literalsIn(tokens: Token[], rangeAt: (start: number, end: number) => Range): Literal[] {
  const literals: Literal[] = [];
  const isMark = (index: number, ...marks: string[]) =>
    tokens[index]?.type === "Punctuator" && marks.includes(tokens[index].value);
  const isLiteral = (index: number) =>
    tokens[index]?.start !== undefined || /^(?:true|false)$/.test(tokens[index]?.value ?? "");
  const outer: { around: string[]; keys: string[]; object: number }[] = [];
  let scope = { around: [] as string[], keys: [] as string[], object: 0 };
  tokens.forEach(({ type, value, start }, index) => {
    if (isMark(index, "{", "[", "(")) {
      const callee = value === "(" && tokens[index - 1]?.type === "IdentifierName" ? tokens[index - 1] : undefined;
      const around = (callee ? [...scope.keys, callee.value] : scope.keys).slice(-MOST_KEYS);
      if (callee) literals.push({ keys: around, object: scope.object });
      outer.push(scope);
      scope = { around, keys: around, object: value === "{" ? index + 1 : scope.object };
    } else if (isMark(index, "}", "]", ")")) scope = outer.pop() ?? scope;
    else if (isMark(index, ",", ";")) scope.keys = scope.around;
    else if (type === "Punctuator") return;
    else if (isMark(index - 1, "{", ",") && isMark(index + 1, ":")) {
      scope.keys = [...scope.around, value];
      const isComputed = !isMark(index + 2, "{", "[") && !(isLiteral(index + 2) && isMark(index + 3, ",", "}"));
      literals.push({ keys: scope.keys, object: scope.object, ...(isComputed && { isComputed }) });
    } else if (type === "text" || value === "true" || value === "false") {
      const isWhole = start !== undefined && isMark(index - 1, ":", "[", ",") && isMark(index + 1, ",", "}", "]");
      const place = isWhole && { range: rangeAt(start, start + value.length), isItem: !isMark(index - 1, ":") };
      literals.push({ keys: scope.keys, value, object: scope.object, ...place });
    } else if (isMark(index - 1, "{", ",") && isMark(index + 1, ",", "}")) {
      literals.push({ keys: [...scope.around, value], object: scope.object, isComputed: true });
    }
  });
  return literals;
}

/** Reads JSON too. */
export const literalReader: Reader<Literal> = {
  id: "site-script",
  async load() {
    const { default: tokenize } = await import("js-tokens");
    return (text) => literalsIn(withConstants(meaningful(tokenize(text))), ranger(text));
  },
};

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);

export class ScriptSettings {
  constructor(readonly literals: readonly Literal[]) {}

  /** The literals whose innermost keys are these. */
  at(...keys: string[]): Literal[] {
    return this.literals.filter((literal) => keys.every((key, index) => literal.keys.at(index - keys.length) === key));
  }

  has(...keys: string[]): boolean {
    return this.at(...keys).length > 0;
  }

  isComputed(...keys: string[]): boolean {
    return this.at(...keys).some(({ isComputed }) => isComputed);
  }

  texts(...keys: string[]): string[] {
    return this.at(...keys).flatMap(({ value }) => value ?? []);
  }

  /** Less the strings of which code fills in a part. */
  wholeTexts(...keys: string[]): string[] {
    return this.at(...keys).flatMap(({ value, range }) => (range && value) ?? []);
  }

  /** The literals anywhere under a key or in a call. */
  under(key: string): ScriptSettings {
    return new ScriptSettings(this.literals.filter(({ keys }) => keys.includes(key)));
  }

  /** The first string or name that matches. */
  mention(pattern: RegExp): string | undefined {
    return this.literals.map(({ keys, value }) => value ?? keys.at(-1) ?? "").find((word) => pattern.test(word));
  }
}
