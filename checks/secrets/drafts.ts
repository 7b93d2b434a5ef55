import { isLoginFile, isTranslation } from "../../lib/model/file-kinds.js";
import type { Draft } from "../../lib/model/finding.js";
import { BASELINE_FILE } from "../../lib/model/own-files.js";
import { rangeOf } from "../../lib/model/position.js";
import type { SecretClass } from "../../lib/readers/leaks/secrets/detector.js";
import { byCredential } from "../../lib/readers/leaks/secrets/overlaps.js";
import type { SecretFact } from "../../lib/readers/leaks/secrets/reader.js";
import { countsIn } from "../../lib/readers/leaks/secrets/where.js";
import { doubtAbout } from "./doubts.js";

/** A tool wrote the file, so nothing in it is a sample. */
function asLogin(fact: SecretFact): SecretFact {
  if (fact.class === "assignment") return { ...fact, class: "login", name: "stored login" };
  return fact.doubt === "unsure" ? { ...fact, doubt: undefined } : fact;
}

function toDraft(
  path: string,
  [found, ...others]: [SecretFact, ...SecretFact[]],
  testKeys: ReadonlySet<string>,
): Draft<SecretClass> {
  const fact = isLoginFile(path) ? asLogin(found) : found;
  const doubt = doubtAbout(path, fact, testKeys);
  const isCertain = doubt === undefined && fact.class !== "assignment";
  const subject = fact.prefix === undefined ? fact.name : `${fact.name} (${fact.prefix}…)`;
  const assigned = [fact, ...others].find(({ assignmentHash }) => assignmentHash)?.assignmentHash;
  return {
    rule: fact.class,
    severity: isCertain ? "error" : "warning",
    isProbableLeak: !isCertain && (doubt?.isProbable ?? true),
    cause: doubt?.cause,
    path,
    ...rangeOf(fact),
    subject,
    message: `${subject}${fact.isEncoded ? ", encoded in base64" : ""}${doubt ? `; ${doubt.reason}` : ""}`,
    identity: fact.hash,
    formerly: assigned === undefined ? undefined : { rule: "assignment", identity: assigned },
  };
}

const LONGEST_LABEL = 24;

/** A translation of the word "password", or a fingerprint after a rule's name such as `secrets/token`. */
const isLabel = (path: string, { class: kind, at, end }: SecretFact): boolean =>
  kind === "assignment" && (path === BASELINE_FILE || (isTranslation(path) && end - at < LONGEST_LABEL));

/** `testKeys` are the folders whose keys were probably made for tests. */
export function draftsOf(path: string, facts: SecretFact[], testKeys = new Set<string>()): Draft<SecretClass>[] {
  const counted = facts.filter((fact) => countsIn(path, fact) && !isLabel(path, fact));
  return byCredential(counted).map((group) => toDraft(path, group, testKeys));
}
