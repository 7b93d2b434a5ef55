import { ancestorsOf } from "./paths.js";

/** Why many references in one place fail alike. The findings that share one are reported as a single warning. */
export interface CommonCause {
  /** The place, such as a folder. With the rule, it tells one cause from another. */
  subject: string;
  /** The likely cause. The report adds how many findings it stands for. */
  message: string;
  /** The config that settles it. */
  help: string;
  /** Fewer findings than this stay apart. Default: 2. */
  fewest?: number;
}

const FEWEST_SPARED = 25;

/** Tests, examples and vendored code are full of made-up leaks, which nobody reads one by one. */
export const spareCause = (leaks: string, place: "tests" | "examples" | "vendored code"): CommonCause => ({
  subject: place,
  message: `many ${leaks} in the ${place} look real, though they were probably made up`,
  help: "if so, add an `ignore` entry for those folders to hygiene.yaml",
  fewest: FEWEST_SPARED,
});

const FEWEST_FAILURES = 8;
const FEWEST_FILES = 3;
const LEAST_SHARE = 0.8;

/**
 * Where nearly all references of one kind fail, our model of the place is wrong, not the references. Takes every
 * reference of that kind, and gives for a path the outermost such folder that holds it.
 */
export function failingFolders(
  references: Iterable<{ path: string; failed: boolean }>,
): (path: string) => string | undefined {
  const tallies = new Map<string, { all: number; failed: number; files: Set<string> }>();
  for (const { path, failed } of references) {
    for (const folder of ancestorsOf(path)) {
      const tally = tallies.get(folder) ?? { all: 0, failed: 0, files: new Set() };
      tallies.set(folder, tally);
      tally.all++;
      if (!failed) continue;
      tally.failed++;
      tally.files.add(path);
    }
  }
  return (path) => {
    const failing = ancestorsOf(path).flatMap((folder) => {
      const { all = 0, failed = 0, files } = tallies.get(folder) ?? {};
      const isFailing = failed >= FEWEST_FAILURES && (files?.size ?? 0) >= FEWEST_FILES && failed >= all * LEAST_SHARE;
      return isFailing ? [{ folder, failed }] : [];
    });
    // A parent that adds no failure of its own is not the place.
    return failing.find(({ failed }) => failed === failing.at(-1)?.failed)?.folder;
  };
}
