import { compareText, groupBy } from "../model/collections.js";
import type { CommonCause } from "../model/common-cause.js";
import { rangeOf } from "../model/position.js";
import { doubtOf } from "../model/proof.js";
import { digest } from "../model/digest.js";
import { ENGINE_RULES } from "../model/engine-rules.js";
import type { Draft, Finding, Rule } from "../model/finding.js";
import type { Snapshot } from "./snapshots/snapshot.js";

/** A finding with what the engine needs to match and show it. */
export interface Found extends Finding {
  /** The fingerprint without the path, which follows a finding through a rename. */
  valueKey: string;
  cause?: CommonCause;
  /** Another `valueKey` under which the baseline may hold it. */
  formerKey?: string;
  /** What it makes public. A probable leak is an error where no earlier state shows that. */
  exposes: string;
  isProbableLeak?: boolean;
  isFallback?: true;
  /** Where to take an excerpt from. A leak has none. */
  snapshot?: Snapshot;
}

/** Baselines store it, so it must never change. */
export const fingerprintOf = (valueKey: string, path: string): string => digest(valueKey, path);

export function toFinding(owner: { id: string; rules: Record<string, Rule>; isFallback?: true }, draft: Draft): Found {
  const { path, subject, proof, cause, fix, formerly } = draft;
  const rule = `${owner.id}/${draft.rule}`;
  const described = owner.rules[draft.rule];
  if (!described) throw new Error(`${rule} is not among the check's rules`);
  const valueKey = `${rule}\0${draft.identity ?? subject}`;
  const doubt = proof && doubtOf(proof);
  const isUnproven = proof ? doubt !== undefined : described.needsProof === true;
  const severity = isUnproven || cause ? "warning" : (draft.severity ?? described.severity);
  const message = doubt ? `${draft.message}, though ${doubt}` : draft.message;
  const help = draft.help ?? described.mend;
  return {
    check: owner.id,
    rule,
    severity,
    path,
    ...rangeOf(draft),
    subject,
    message,
    help,
    fingerprint: fingerprintOf(valueKey, path),
    valueKey,
    formerKey: formerly && `${owner.id}/${formerly.rule.replace(/^.*\//, "")}\0${formerly.identity}`,
    exposes: `${owner.id}\0${draft.exposes ?? draft.identity ?? subject}`,
    isProbableLeak: draft.isProbableLeak,
    isFallback: draft.isFallback ?? owner.isFallback,
    cause,
    fix,
  };
}

/** A finding of the engine's own, filed under the check that it concerns. */
export function engineFinding(check: string, draft: Draft<keyof typeof ENGINE_RULES.rules>): Found {
  return { ...toFinding(ENGINE_RULES, draft), check };
}

export function byLocation(a: Finding, b: Finding): number {
  return (
    compareText(a.path, b.path) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule) ||
    compareText(a.fingerprint, b.fingerprint) ||
    compareText(a.commit ?? "", b.commit ?? "")
  );
}

/** Pairs findings with their counterparts, each used once: in the same file first, then in a file that lost one. */
export function pairUp(findings: readonly Found[], counterparts: readonly Found[]): Map<Found, Found> {
  const pairs = new Map<Found, Found>();
  const free = new Set(counterparts);
  for (const key of ["fingerprint", "valueKey"] as const) {
    const candidates = groupBy([...free].reverse(), (counterpart) => counterpart[key]);
    for (const finding of findings) {
      const counterpart = pairs.has(finding) ? undefined : candidates.get(finding[key])?.pop();
      if (!counterpart) continue;
      pairs.set(finding, counterpart);
      free.delete(counterpart);
    }
  }
  return pairs;
}

/** The findings that `earlier` does not account for. A second occurrence of an old finding is new. */
export function newSince(findings: readonly Found[], earlier: readonly Found[]): Found[] {
  const pairs = pairUp(findings, earlier);
  return findings.filter((finding) => !pairs.has(finding));
}

/** One finding for those that share a cause. It is done last, so that each can still be excused by itself. */
export function foldCommonCauses(findings: readonly Found[]): Found[] {
  const groups = groupBy(findings, (finding) =>
    finding.cause ? `${finding.rule}\0${finding.cause.subject}` : finding,
  );
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first?.cause || group.length < (first.cause.fewest ?? 2)) return group;
    const { subject, message, help } = first.cause;
    const fingerprint = digest(first.rule, "cause", subject);
    return {
      ...first,
      subject,
      message: `${message} (${group.length} findings like this one; --verbose shows each)`,
      help,
      fingerprint,
      fix: undefined,
    };
  });
}

/** Orders a leak's places from the harmless to the certain. */
export const gravity = ({ severity, isProbableLeak }: Found): number =>
  severity === "error" ? 2 : Number(isProbableLeak === true);

export const isCredential = ({ rule }: Pick<Finding, "rule">): boolean => rule.startsWith("secrets/");
