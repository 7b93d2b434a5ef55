import { digest } from "../../../model/digest.js";
import { ranger, type Range } from "../../../model/position.js";
import type { Reader } from "../../../model/reader.js";
import { inlineTestsStart } from "../../code/tests/inline.js";
import { insideArchives, type OrArchive } from "../parts.js";
import type { Secret } from "./detector.js";
import { exhibitsIn, type Exhibit } from "./exhibits.js";
import type { TeamKind } from "./team-kinds.js";

/** All that may be kept of a credential. */
export interface SecretFact extends Range, Omit<Secret, "value" | "decoded" | "start"> {
  hash: string;
  /** The hash of an assigned value up to its first punctuation, by which baselines know it. */
  assignmentHash?: string;
  isInTest: boolean;
  exhibit?: Exhibit;
}

export type LeakFact = OrArchive<SecretFact>;

export const isSecret = (fact: LeakFact): fact is SecretFact => "hash" in fact;

function assignmentHashOf(text: string, { class: kind, value, start }: Secret): string | undefined {
  if (kind !== "assignment" && kind !== "login") return undefined;
  const plain = /["'`]/.test(text.charAt(start - 1)) ? /^[^\s"'`<>\\]+/ : /^[^\s"'`<>\\,;)\]}]+/;
  return digest(plain.exec(value)?.[0] ?? value);
}

function toFacts(text: string, secrets: Secret[]): SecretFact[] {
  if (secrets.length === 0) return [];
  const rangeAt = ranger(text);
  const testsStart = inlineTestsStart(text);
  const exhibitOf = exhibitsIn(text, secrets);
  return secrets.map((secret) => {
    const { class: secretClass, name, prefix, doubt, isEncoded, onlyIn, at, end } = secret;
    const hashes = { hash: digest(secret.value), assignmentHash: assignmentHashOf(text, secret) };
    const place = { at, end, onlyIn, isInTest: at > testsStart, ...rangeAt(at, end) };
    return { class: secretClass, name, prefix, doubt, isEncoded, exhibit: exhibitOf(secret), ...hashes, ...place };
  });
}

/** Every match, since which of those that overlap counts depends on the file's path. */
export function secretReader(kinds: readonly TeamKind[] = []): Reader<LeakFact> {
  return insideArchives<SecretFact>({
    id: "secrets",
    options: kinds,
    linear: true,
    seesSecrets: true,
    async load() {
      const { allSecrets } = await import("./scan.js");
      return (text) => toFacts(text, allSecrets(text, kinds));
    },
  });
}
