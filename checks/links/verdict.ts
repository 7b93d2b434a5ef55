import type { RuleName } from "./rules.js";

/** Each guess compares a name with all the others, so without a bound time would grow with their square. */
export const MOST_GUESSES = 500;

export interface Fault {
  rule: RuleName;
  message: string;
  help: string;
}

/** What one link comes to. */
export type Verdict = "sound" | { unknown: string } | Fault;
