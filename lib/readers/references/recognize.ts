import { expandBraces } from "../../model/braces.js";
import { groupBy, memoize } from "../../model/collections.js";
import { nameOf } from "../../model/paths.js";
import type { Reader } from "../../model/reader.js";
import type { ConfigFact } from "../../model/references.js";
import { escapeRegExp } from "../../model/words.js";
import { formatReader, type Format } from "./format.js";
import { syntaxByName, type Syntax } from "./syntaxes.js";

const sourceOf = (spelling: string) =>
  escapeRegExp(spelling)
    .replaceAll(String.raw`\*\*\/`, "(?:.+/)?")
    .replaceAll(String.raw`\*`, "[^/]*");

/** Gives the reader for a path: that of the first format which names it. */
export function recognizer(formats: readonly Format[]): (path: string) => Reader<ConfigFact> | undefined {
  const spellings = formats
    .flatMap((format) =>
      format.files.split(" ").flatMap((files) => (expandBraces(files) ?? []).map((text) => ({ format, text }))),
    )
    .map((spelling, rank) => ({ ...spelling, rank }));
  const byName = groupBy(spellings, ({ text }) => (nameOf(text).includes("*") ? "*" : nameOf(text)));
  const wild = byName.get("*") ?? [];
  // Nearly every path is ruled out by a word that one of the spellings with a wildcard must hold.
  const longestWord = (text: string) => text.split(/[*/]/).reduce((a, b) => (b.length > a.length ? b : a));
  const mayBeWild = new RegExp(
    [...new Set(wild.map(({ text }) => escapeRegExp(longestWord(text.replace(/\.\w{2,4}$/, "")))))].join("|"),
  );
  const patternOf = memoize((text: string) => new RegExp(`${text.startsWith("/") ? "^" : "/"}${sourceOf(text)}$`));
  const readerOf = memoize((format: Format) => memoize((syntax: Syntax) => formatReader(format, syntax)));
  return (path) => {
    const fits = ({ text }: { text: string }) =>
      !/[*/]/.test(text) ||
      (path.endsWith(text.slice(text.lastIndexOf("*") + 1).replace(/^\//, "")) && patternOf(text).test(`/${path}`));
    const [exact, loose] = [byName.get(nameOf(path))?.find(fits), mayBeWild.test(path) ? wild.find(fits) : undefined];
    const format = (exact && loose && loose.rank < exact.rank ? loose : (exact ?? loose))?.format;
    return format && readerOf(format)(format.syntax ?? syntaxByName(path, format.json));
  };
}
