import { distance } from "fastest-levenshtein";
import { groupBy } from "./collections.js";
import { nameOf } from "./paths.js";

/** The candidate that `word` is most likely a slip for, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase();
  let best: string | undefined;
  let bound = Math.min(Math.max(2, Math.floor(word.length / 3)), 8) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bound) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits < bound && edits < word.length) [best, bound] = [candidate, edits];
  }
  return best;
}

/** Each guess compares a name with all the others, so without a bound time would grow with their square. */
export const MOST_GUESSES = 2000;

/** Guesses where a missing file went: the same name elsewhere, or a similar name in the same folder. */
export function pathGuesser(paths: Iterable<string>): (missing: string) => string | undefined {
  const stemOf = (path: string) =>
    nameOf(path)
      .replace(/(?<=.)\.[^.]*$/, "")
      .toLowerCase();
  const folderPrefix = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
  let index: Record<"byName" | "byFolder", Map<string, string[]>> | undefined;
  let guesses = 0;
  return (missing) => {
    if (++guesses > MOST_GUESSES) return undefined;
    if (!index) {
      const all = [...paths];
      index = { byName: groupBy(all, (path) => nameOf(path).toLowerCase()), byFolder: groupBy(all, folderPrefix) };
    }
    const namesakes = index.byName.get(nameOf(missing).toLowerCase()) ?? [];
    const siblings = index.byFolder.get(folderPrefix(missing)) ?? [];
    const similarName = () => {
      const name = nearest(nameOf(missing), siblings.map(nameOf));
      return name === undefined ? undefined : folderPrefix(missing) + name;
    };
    return (
      namesakes.find((path) => path.toLowerCase() === missing.toLowerCase()) ??
      siblings.find((path) => stemOf(path) === stemOf(missing)) ??
      (namesakes.length === 1 ? namesakes[0] : nearest(missing, namesakes)) ??
      similarName()
    );
  };
}
