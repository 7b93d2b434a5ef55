import picomatch from "picomatch";
import { isWithin } from "./paths.js";

function singleMatcher(pattern: string): (path: string) => boolean {
  const plain = pattern.replace(/^\.?\//, "").replace(/\/$/, "");
  if (plain === "" || plain === ".") return () => true;
  // The `s` flag lets `**` cross a newline in a file name.
  const glob = picomatch(pattern.endsWith("/") ? `${plain}/**` : plain, { dot: true, flags: "s", windows: false });
  return (path) => isWithin(plain, path) || glob(path);
}

/**
 * The globs of hygiene.yaml. Each starts at the root; a plain folder name covers what is in it; `!` takes back what
 * an earlier pattern matched.
 */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const steps = patterns.map((pattern) => {
    const negated = pattern.startsWith("!");
    return { negated, matches: singleMatcher(negated ? pattern.slice(1) : pattern) };
  });
  return (path) => steps.findLast((step) => step.matches(path))?.negated === false;
}
