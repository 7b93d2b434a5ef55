import { childOf, nameOf } from "../../lib/model/paths.js";
import type { Pattern } from "../../lib/model/patterns.js";
import type { PatternReference } from "../../lib/model/references.js";

/** Folders that lists leave out by habit. */
const USUAL_FOLDER =
  /^(?:\..+|_.+|node_modules|bower_components|dist.*|build|out|output|target|bin|obj|coverage|cache|te?mp|logs?|vendor|third_party|generated|gen|public|static|venv|env|site-packages|migrations|fixtures|mocks|snapshots|tests?|specs?|e2e|examples?)$/;
/** Files that lists leave out by habit. */
const USUAL_FILE =
  /^\.|\.config\.|\.d\.ts$|\.min\.|lock\b|^(?:__\w+__|_?version|setup|conftest|manage)\.py$|^(?:gulp|grunt)file/i;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rs|go|rb|sh)$/;

const isLiteral = (segment: string) => !/[*?[]/.test(segment);

function isSpecificExclusion(segments: string[]): boolean {
  const named = segments.filter(isLiteral);
  const last = segments.at(-1) ?? "";
  if (isLiteral(last) && /.\.\w+$/.test(last)) {
    const isPlaced = segments.length > 1 && named.length === segments.length;
    return (
      !USUAL_FILE.test(last) && (isPlaced || (SOURCE_FILE.test(last) && (named.length > 1 || segments.length < 3)))
    );
  }
  return named.length > 1 && !USUAL_FOLDER.test(named.at(-1) ?? "") && !/\*[^/]*\./.test(last);
}

/** Whether a pattern is there just in case, so that it may well match nothing. */
export function isPrecaution({ excludes, byKind }: PatternReference, { prefix, rest }: Pattern): boolean {
  const path = rest === "" ? prefix : childOf(prefix, rest);
  // A regular expression with no anchors comes with a star at each end.
  if (excludes) return !isSpecificExclusion(path.replace(/^\*(?=[a-z][^*]*\/)|(?<=\w\.\w{1,6})\*$/g, "").split("/"));
  return byKind === true && !path.split("/").some(isLiteral) && /^\*+(?:\.|$)/.test(nameOf(path));
}
