import type { RuleName } from "./rules.js";

export interface Fault {
  rule: RuleName;
  message: string;
  help: string;
}

/** What one link comes to. */
export type Verdict = "sound" | { unknown: string } | Fault;
