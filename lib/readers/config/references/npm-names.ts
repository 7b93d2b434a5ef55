import { isBuiltin } from "node:module";
import type { Lookup } from "../../../model/references.js";
import { OWN_FOLDER } from "../../../syntax/shell/words.js";
import type { Collector, Values } from "./collector.js";

/** The packages that a tool tries for a name; none for one that it has built in. */
export type Naming = (name: string) => string[];

const PACKAGE = /^(?:@\w[\w.-]*\/)?\w[\w.-]*(?=\/|$)/;

export const isRelative = (name: string): boolean => /^\.\.?(?:\/|$)/.test(name) || name.startsWith(OWN_FOLDER);

/** The package of an import specifier. */
export const plainName: Naming = (name) =>
  isBuiltin(name) || name === "bun" ? [] : (PACKAGE.exec(name) ?? []).slice(0, 1);

/** The package of a `types` entry or of an import of types. */
export const typesName: Naming = (name) =>
  (PACKAGE.exec(name) ?? [])
    .slice(0, 1)
    .flatMap((found) => (found.startsWith("@types/") ? found : [`@types/${found.replace(/^@(.*)\//, "$1__")}`, found]));

/** The shorthand of ESLint and Babel: `x`, `@scope` and `@scope/x` gain the prefix unless they have it. */
export function prefixed(prefix: string): Naming {
  return (name) => {
    if (/^@[^/]+\/?$/.test(name)) return [`${name.replace("/", "")}/${prefix}`];
    const [, scope = "", rest = ""] = /^(@[^/]+\/)?(.*)$/s.exec(name) ?? [];
    const hasPrefix = scope
      ? rest.startsWith(prefix) || (prefix.startsWith("babel") && rest.includes(prefix))
      : rest.startsWith(`${prefix}-`);
    return plainName(hasPrefix ? name : `${scope}${prefix}-${rest}`);
  };
}

/** For tools that try a name with their prefix and then as it is. */
export function optionallyPrefixed(prefix: string): Naming {
  return (name) => [...new Set([...prefixed(prefix)(name), ...plainName(name)])];
}

export function except(builtIn: string, naming: Naming = plainName): Naming {
  return (name) => (builtIn.split(" ").includes(name) ? [] : naming(name));
}

/** Names that Node resolves: a relative one is a file, and any other a package. */
export function modules(refs: Collector, values: Values, naming: Naming = plainName, readAs?: string): void {
  for (const at of refs.texts(values)) {
    const candidates = naming(at.text);
    if (isRelative(at.text)) refs.paths(at, { lookup: "import", readAs });
    else if (candidates.length > 0) refs.refer(at, { kind: "package", ecosystem: "npm", candidates });
  }
}

/** The same for tools that also take a path with no `./` before it. */
export function modulesOrFiles(
  refs: Collector,
  values: Values,
  naming: Naming = plainName,
  lookup: Lookup = "node",
): void {
  for (const at of refs.texts(values)) {
    const candidates = naming(at.text);
    if (isRelative(at.text)) refs.pathsOrPatterns(at, { lookup });
    else if (candidates.length > 0) refs.refer(at, { kind: "package", ecosystem: "npm", candidates, orPath: true });
  }
}
