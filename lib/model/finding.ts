import type { Location } from "./position.js";

export type Severity = "error" | "warning";

/** The one source for `hygiene explain`, SARIF and the docs. */
export interface Rule {
  /** The usual severity; a single finding may differ. */
  severity: Severity;
  summary: string;
  why: string;
  mend: string;
}

/** A finding as a check states it. The engine adds the check's id and the fingerprint. */
export interface Draft<RuleName extends string = string> extends Location {
  /** A key of the check's `rules`. */
  rule: RuleName;
  severity?: Severity;
  /** The faulty text, with no line number in it: it goes into the fingerprint. */
  subject: string;
  message: string;
  help?: string;
  /** Stands in for the subject in the fingerprint, and is never shown. For a leak, a hash of the value. */
  identity?: string;
}

export interface Finding extends Location {
  check: string;
  /** `<check>/<rule>` */
  rule: string;
  severity: Severity;
  subject: string;
  message: string;
  help: string;
  fingerprint: string;
  /** The commit that brought it in, for a finding from history. */
  commit?: string;
}

/** Something that a check met and could not decide. */
export interface Gap {
  path: string;
  line?: number;
  reason: string;
}
