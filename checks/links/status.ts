import type { Fix } from "../../lib/model/fix.js";
import type { Proof } from "../../lib/model/proof.js";
import type { RuleName } from "./rules.js";

export interface Fault {
  rule: RuleName;
  message: string;
  help: string;
  proof?: Proof;
  /** What it fails to reach: a path, or a page's fragment, with the anchor that is most like it. */
  lacks?: { path: string; fragment?: string; guess?: string };
  fix?: Fix;
}

/** What one link comes to. */
export type LinkStatus = "sound" | { unknown: string } | Fault;

export const isFault = (status: LinkStatus): status is Fault => status !== "sound" && "rule" in status;
