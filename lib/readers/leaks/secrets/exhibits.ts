// A program that finds or hides credentials needs tokens that look real, and so do its tests.
import { groupBy, lazy } from "../../../model/collections.js";
import type { Secret } from "./detector.js";

/**
 * `pattern`: the text has a regular expression for one of its tokens. `test`: it speaks of hiding them, repeats this
 * one or lists several, which counts only in a test, as other code does the same with real ones.
 */
export type Exhibit = "pattern" | "test";

const FEWEST_LISTED = 3;
const HIDING = /redact|scrub|saniti[sz]|obfuscat|\bmask(?:s|ed|ing)\b|secretlint|gitleaks|trufflehog/i;
/** What follows a prefix in a regular expression: a class of characters, and how many of them. */
const BODY_PATTERN = /(?<=[\w.-])\)?(?:\[[^\]\n]{2,40}\]|\\{1,2}w)(?:\{\d|\+)/g;
const LONGEST_PREFIX = 24;

/** For each token of a text, the sign that it is only there to be looked at. */
export function exhibitsIn(text: string, secrets: readonly Secret[]): (secret: Secret) => Exhibit | undefined {
  const tokens = lazy(() =>
    groupBy(
      secrets.filter(({ class: kind, name }) => kind === "token" && name !== "AWS secret key"),
      ({ value }) => value,
    ),
  );
  const hasPattern = lazy(() => {
    const prefixes = [...new Set(secrets.flatMap(({ prefix }) => prefix ?? []))];
    const leads = [...text.matchAll(BODY_PATTERN)].map(({ index }) =>
      text.slice(Math.max(0, index - LONGEST_PREFIX), index),
    );
    return leads.some((lead) => prefixes.some((prefix) => lead.includes(prefix)));
  });
  const speaksOfHiding = lazy(() => HIDING.test(text));
  return ({ class: kind, value }) => {
    if (kind !== "token") return undefined;
    if (hasPattern()) return "pattern";
    const isRepeated = (tokens().get(value)?.length ?? 0) > 1;
    return isRepeated || tokens().size >= FEWEST_LISTED || speaksOfHiding() ? "test" : undefined;
  };
}
