import type { Severity } from "../../lib/model/finding.js";
import type { RuleName } from "./rules.js";

export interface Stale {
  rule: RuleName;
  message: string;
  help?: string;
  severity?: Severity;
}

/** What a resolver says of a reference. Undefined where it holds. */
export type Verdict = Stale | { gap: string } | undefined;

export const softened = (verdict: Verdict): Verdict =>
  verdict && "rule" in verdict ? { ...verdict, severity: "warning" } : verdict;

/** For a reference with several readings: it is stale only if it is so in all of them. */
export function mildest(verdicts: Verdict[]): Verdict {
  if (verdicts.includes(undefined)) return undefined;
  return (
    verdicts.find((verdict) => verdict && "gap" in verdict) ?? verdicts[0] ?? { gap: "it leads out of the repository" }
  );
}

export const didYouMean = (name: string | undefined): string | undefined => name && `did you mean ${name}?`;
